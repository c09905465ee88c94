"""Set-up in a table's own words: new PCs and foes, more of a known foe, changed sheets and new names."""

from dh_events.events.vocabulary import Kind
from dh_events.language.names import quoted
from dh_events.language.speech.clause import Clause, NoReading
from dh_events.language.speech.frames.naming import take_new_name
from dh_events.language.speech.frames.results import trait_named
from dh_events.language.speech.parts import Part
from dh_events.rules.encounter import FOE_TYPES

# The words for each number of a sheet, by its exact keyword.
_NUMBERS = {
    "evasion": "evasion",
    "difficulty": "difficulty",
    "hp": "hp",
    "stress": "stress",
    "armor": "armor",
    "hope": "hope",
    "level": "level|lvl",
    "proficiency": "proficiency",
    "tier": "tier",
}


def _take_sheet(clause: Clause) -> list[str]:
    """Reads a sheet's numbers, each of which may stand before its word or after it."""
    phrases = []
    thresholds = clause.take("damage? thresholds is|:|to? FACES", "thresholds N and|,? N", "FACES thresholds?")
    if thresholds:
        pair = thresholds.get("FACES")
        phrases.append("thresholds " + (pair.key if pair else "/".join(map(str, thresholds.numbers))))
    if found := clause.take("attack modifier|bonus|mod? is|:? SIGNED|N", "SIGNED to? attack|hit"):
        phrases.append(f"attack {found.numbers[0]:+d}")
    if found := clause.take("damage|deal is|:? DICE mag|phy? damage?", "DICE mag|phy? damage?"):
        phrases.append(
            f"damage {found.the('DICE').key}" + next((f" {kind}" for kind in ("mag", "phy") if found.get(kind)), "")
        )
    for found in clause.take_all("TRAIT is|:|to? SIGNED|N", "SIGNED TRAIT"):
        phrases.append(f"{trait_named(found.the('TRAIT').key)} {found.numbers[0]:+d}")
    for found in clause.take_all("experience :? STORY|EXP|EVERYDAY|TEXT STORY? SIGNED"):
        _, *words, bonus = (item for item in found if not item.is_(":"))
        name = clause.text_of(words[0], words[-1]).strip('"“”')
        phrases.append(f"exp {quoted(name)} {bonus.key}")
    while number := _take_a_number(clause):
        phrases.append(number)
    return phrases


def _take_a_number(clause: Clause) -> str:
    """The first that is left, so that `evasion 10 hp 6` and `10 evasion 6 hp` are both read from the left."""
    found = [
        (taken, keyword)
        for keyword, words in _NUMBERS.items()
        for pattern in (f"{words} score? is|:|to? N", f"N {words}")
        if (taken := clause.peek(pattern))
    ]
    if not found:
        return ""
    taken, keyword = min(found, key=lambda pair: pair[0][0].start)
    clause.mark_read(taken)
    return f"{keyword} {taken.numbers[0]}"


def more_foes(clause: Clause) -> list[Part]:
    """`Add 2 more bandits`, `another bandit shows up`."""
    clause.take("i|gm")
    if not clause.peek("SIGNED BLOCK"):
        clause.need("add|arrive|bring|brings in?", "new")
    found = clause.need(
        "N|SIGNED new? BLOCK", "a|more new? BLOCK", "BLOCK x N", *(["BLOCK"] if _is_an_order(clause) else [])
    )
    clause.take("to|into|in? fight|scene|fray|table")
    count = (found.numbers or [1])[0]
    block = found.the("BLOCK")
    if count < 1 or (block.is_("PLURAL") and not found.numbers):
        raise NoReading
    return [Part(f"foe add {quoted(block.name)}" + (f" x{count}" if count > 1 else ""))]


def _is_an_order(clause: Clause) -> bool:
    return any(item.is_("add", "spawn", "new") for item in clause.items[:2])


def newcomer(clause: Clause) -> list[Part]:
    """`Add a PC called Ash with 6 hp`, `new adversary Goblin x3, difficulty 10, 3 hp`."""
    clause.take("i|gm")
    is_added = clause.take_all("add|new|make|create") or (clause.has("difficulty") and clause.take_all("arrive"))
    noun = clause.take("as? pc|foe")
    if is_added:
        clause.take("we has?")
        clause.take("tonight|today")
    count = clause.take("x N")
    sheet = _take_sheet(clause)
    is_pc = bool(noun and noun.get("pc"))
    has_difficulty = any(phrase.startswith("difficulty") for phrase in sheet)
    if not (is_added or (noun and sheet)) or not (noun or has_difficulty):
        raise NoReading
    if not is_pc:
        count = count or clause.take("N")
        sheet += [
            kind
            for kind in FOE_TYPES
            if kind not in ("minion", "horde") and len(list(clause.unread())) > 1 and clause.take(f", {kind}")
        ]
    name = _take_pc_name(clause) if is_pc else take_new_name(clause)
    copies = count.numbers[0] if count else 1
    if copies > 1:
        name = f"{name.removesuffix('s') if count and not count.get('x') else name} x{copies}"
    return [Part(" ".join(["pc" if is_pc else "foe", "add", name, *sheet]))]


def _take_pc_name(clause: Clause) -> str:
    """In `add a PC Rune seraph`, the class is no part of the name. Further words are, if they have capitals."""
    words = [item for item in clause.unread() if not item.is_("SMALL", "called")]
    if not all(item.is_("CALLING") for item in words):
        clause.take_all("as? CALLING")
    name = take_new_name(clause)
    if not all(word[0].isupper() or word in ("of", "the") for word in name.strip('"').split()[1:]):
        raise NoReading
    return name


def sheet_changed(clause: Clause) -> list[Part]:
    """`Vey's evasion is now 12`, `set the ogre's difficulty to 15`."""
    named = clause.take("set|raise|reduce WHO")
    who = clause.one(clause.ids(named[1]) if named else clause.subject(), Kind.PC, Kind.FOE)
    is_stated = clause.peek("is|to|:|has|set", "evasion|thresholds|proficiency N|FACES") or clause.situation.is_foe(who)
    if clause.has("hp", "stress", "armor", "hope", "TRAIT", "attack") or not is_stated:
        raise NoReading
    moved = clause.take("evasion|difficulty|proficiency go|raise|reduce|drop up|down? to N")
    sheet = _take_sheet(clause)
    if moved:
        sheet.append(f"{next(word for word in _NUMBERS if moved[0].is_(word))} {moved.numbers[0]}")
    if not sheet:
        raise NoReading
    return [
        Part(" ".join(["pc" if clause.situation.is_pc(who) else "foe", "edit", clause.situation.spelt(who), *sheet]))
    ]


def rename(clause: Clause) -> list[Part]:
    """`Rename the ogre to Grub`."""
    # `Call the ogre over` renames nobody.
    calling = ["call WHO"] if any(item.key == "from now on" for item in clause.items) else []
    old = clause.need("rename WHO|COUNTDOWN countdown? to|as?", *calling).the("WHO", "COUNTDOWN")
    ids = clause.ids(old)
    if len(ids) > 1:
        raise NoReading
    return [Part(f"rename {clause.situation.spelt(*ids)} {take_new_name(clause)}")]


def reveal(clause: Clause) -> list[Part]:
    """`Reveal the Assassin`, `the bandits are revealed`: only of foes that are kept from the players."""
    found = clause.need("reveal WHO", "WHO is? revealed", "WHO reveals itself|himself|herself")
    ids = clause.ids(found.the("WHO"))
    if not all(clause.situation.creature(id).secret for id in ids):
        raise NoReading
    return [Part(f"reveal {clause.situation.spelt(*ids)}")]
