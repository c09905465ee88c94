"""Hope, Fear, Stress, HP, armor, gold and tokens: who gains, spends, marks or clears how many."""

from typing import NamedTuple

from dh_events.events.ids import Id
from dh_events.events.vocabulary import Kind, Track
from dh_events.language.names import quoted
from dh_events.language.speech.clause import Clause, NoReading, Taken
from dh_events.language.speech.items import Item
from dh_events.language.speech.parts import Change, Part
from dh_events.language.speech.tagging import TRACKS

_GOLD = ("handfuls", "bags", "chests", "coins", "gold")
_MARKED = ("hp", "stress", "armor")
_ASK = "ask"

# What each verb does to each track, as an exact verb. The first verb that a word stands under decides.
_MEANINGS = {
    "regain": {"hp": "clear", "stress": "clear", "armor": "clear", "hope": "gain", "fear": "gain", "held": "gain"},
    "mark": {"hp": "mark", "stress": "mark", "armor": "mark", "hope": _ASK, "fear": _ASK, "scar": "gain"},
    "clear": {"hp": "clear", "stress": "clear", "armor": "clear", "scar": "clear", "hope": _ASK, "fear": _ASK},
    "heal": {"hp": "clear", "stress": "clear", "armor": "clear", "scar": "clear"},
    "fix": {"armor": "clear"},
    "gain": {"hp": "clear", "stress": "mark", "armor": _ASK, "hope": "gain", "fear": "gain", "held": "gain"},
    "get": {"hp": _ASK, "stress": "mark", "armor": _ASK, "hope": "gain", "fear": "gain", "held": "gain"},
    "give": {"hp": _ASK, "stress": "mark", "armor": _ASK, "hope": "gain", "fear": "gain", "held": "gain"},
    "add": {"hp": _ASK, "stress": "mark", "armor": _ASK, "hope": "gain", "fear": "gain", "held": "gain"},
    "take": {"hp": "mark", "stress": "mark", "armor": _ASK, "hope": "gain", "fear": "gain", "held": "gain"},
    "deal": {"stress": "mark"},
    "find": {"held": "gain"},
    "lose": {"hp": "mark", "stress": _ASK, "armor": "mark", "hope": "lose", "fear": "lose", "held": "lose"},
    "drop": {"hp": "mark", "stress": "clear", "hope": "lose", "fear": "spend", "held": "lose"},
    "remove": {"hp": _ASK, "stress": "clear", "armor": _ASK, "hope": "lose", "fear": "lose", "held": "lose"},
    "spend": {"hp": "mark", "stress": "mark", "armor": "mark", "hope": "spend", "fear": "spend", "held": "spend"},
    "pay": {"hp": "mark", "stress": "mark", "armor": "mark", "hope": "spend", "fear": "spend", "held": "spend"},
    "bribe": {"held": "spend"},
    "patch": {"hp": "clear"},
    "use": {"stress": "mark", "armor": "mark", "hope": "spend", "fear": "spend", "held": "spend"},
    "+": {"hp": _ASK, "stress": "mark", "armor": _ASK, "hope": "gain", "fear": "gain", "held": "gain"},
    "-": {"hp": "mark", "stress": "clear", "armor": _ASK, "hope": "spend", "fear": "spend", "held": "spend"},
    "": {"hp": _ASK, "stress": "mark", "armor": _ASK, "hope": _ASK, "fear": _ASK, "held": _ASK},
}
VERBS = tuple(verb for verb in _MEANINGS if verb.isalpha())
_ANY_VERB = "|".join(VERBS)
_MOVED = "go|raise|reduce|drop|fall"
_WHAT = "TRACK|TOKEN gold|die|dice?"


class _Amount(NamedTuple):
    """So many of one track. `verb` is + or - where the amount carries its own sign."""

    many: str
    track: str
    verb: str = ""


def change(clause: Clause) -> list[Part]:
    """`Tam marks a stress`, `Rune heals Vey for 1 hp`, `fear +1`, `Vey marks 1 hp and 2 stress`."""
    is_gm = bool(clause.take("gm")) or (clause.situation.me is None and bool(clause.take("i|me")))
    is_a_gift = _take_a_giver(clause)
    subject = () if is_gm or is_a_gift else clause.subject()
    verb = clause.take(_ANY_VERB)
    amounts = list(iter(lambda: _take_amount(clause, verb[0] if verb else None), None))
    if not amounts and verb and verb[0].key.startswith("heal"):
        amounts = [_Amount(str(clause.need("for? N").numbers[0]), "hp")]
    if not amounts:
        raise NoReading
    said = next((name for name in VERBS if verb and verb[0].is_(name)), "")
    if clause.table.downtime and verb and verb[0].key.startswith(("repair", "mend", "fix")):
        raise NoReading  # a downtime move, whose number is a die's face
    if said == "take" and clause.take("away"):
        said = "remove"
    if is_a_gift:
        said = "give"
    elif clause.take("back") and said in ("get", "gain", "give", "take", "add"):
        said = "regain"
    clause.take("to|from|in|into|on pool|bank|stash|track|tracker")
    recipients = _take_recipients(clause, subject, said, is_fear=amounts[0].track == "fear")
    if not said and recipients and not subject and amounts[0].track in ("hope", "fear", *_GOLD):
        said = "give"
    if not said and is_gm and clause.has("to", "for"):
        said = "give"
    clause.has_inner_story = amounts[0].track in _GOLD and said in ("pay", "spend", "bribe")
    parts = []
    for amount in amounts:
        parts += _parts(clause, amount, amount.verb or said, subject, recipients)
    return parts


def _take_a_giver(clause: Clause) -> bool:
    """Reads a subject who is nobody at the table, in `the mayor gives Rune a bag of gold`."""
    found = clause.peek("STORY STORY? give|pay WHO")
    if found is None or found[0] is not clause.opener() or not clause.has(*_GOLD):
        return False
    if clause.sentence.cast.is_slip_for_a_name(found[0].key):
        return False
    clause.mark_read(found[:-2])
    clause.told = f"from {clause.text_of(clause.items[0], found[-3])}"
    return True


def _take_amount(clause: Clause, verb: Item | None) -> _Amount | None:
    found = clause.take(f"SIGNED {_WHAT}", f"{_WHAT} :? SIGNED")
    if found:
        count = found.numbers[0]
        if verb and count < 0:
            raise NoReading
        return _Amount(str(abs(count)), _track(found), "" if verb else "+" if count > 0 else "-")
    moved = (f"{_WHAT} go? up|down|raise|reduce|drop|fall by? N", f"raise|reduce|tick|up {_WHAT} up|down? by? N?")
    found = clause.take(*moved, f"up|down N {_WHAT}", f"{_WHAT} go|tick up|down", f"{_WHAT} up|down by? a")
    if found and not clause.peek("to N"):
        rises = found.get("up", "raise")
        if not rises and not found.get("down", "reduce", "drop", "fall", "tick down"):
            raise NoReading
        return _Amount(str((found.numbers or [1])[0]), _track(found), "+" if rises else "-")
    if found:
        raise NoReading
    found = clause.take(f"N {_WHAT}", f"all {_WHAT}", f"to? full {_WHAT}", *([f"{_WHAT} by|x? N"] if verb else []))
    if found is None:
        found = clause.take(f"a|more {_WHAT}", *([_WHAT] if verb else []))
        if found and not found.get("a", "more") and verb:
            _check_that_one_is_meant(clause, verb, found)
    if found is None:
        return None
    return _Amount("all" if found.get("all", "full") else str((found.numbers or [1])[0]), _track(found))


def _check_that_one_is_meant(clause: Clause, verb: Item, found: Taken) -> None:
    """`Marks stress` is one. `Clears her stress` or `finds gold` could be any number."""
    is_owned = any(item.is_("own", "'s") and item.start > verb.start for item in clause.items)
    if is_owned or found[0].is_("gold", "coins") or (verb.is_("heal", "regain") and found[0].is_("hp")):
        at = found[0].start
        answers = {count: clause.rewritten(at, at, count) for count in ("1", "2", "all")}
        is_armor_slot = found[0].is_("armor") and verb.is_("mark", "use")
        if not is_armor_slot:
            clause.ask("How many?", answers, blank=clause.rewritten(at, at, "\t"))


def _track(found: Taken) -> str:
    item = found.the("TRACK", "TOKEN")
    return next((track for track in TRACKS if item.is_(track)), f"token {quoted(item.name)}")


def _take_recipients(clause: Clause, subject: tuple[Id, ...], verb: str, *, is_fear: bool) -> tuple[Id, ...]:
    """Whose track it is, where that is not the subject's."""
    if is_fear:
        clause.take("to|for me|gm")
        return ()
    is_done_to_another = verb in ("heal", "patch", "fix", "give", "deal", "clear", "regain", "remove")
    if subject and not is_done_to_another:
        return ()
    found = clause.take("to|for|on|from|off WHO", "WHO")
    if found is None or (found[0].is_("from") and verb not in ("remove", "clear", "take")):
        if found:
            raise NoReading
        return ()
    if found[0].is_("from", "off") and verb == "take":
        raise NoReading
    return clause.ids(found.the("WHO"))


def _parts(clause: Clause, amount: _Amount, said: str, subject: tuple[Id, ...], others: tuple[Id, ...]) -> list[Part]:
    track, situation = amount.track, clause.situation
    is_held = track in _GOLD or track.startswith("token") or (track == "scar" and "scar" not in _MEANINGS[said])
    verb = _MEANINGS[said].get("held" if is_held else track)
    if verb is None or (amount.many == "all" and verb == "gain"):
        raise NoReading
    if track == "fear":
        is_a_pcs = clause.subject_ids and situation.subject is None and any(map(situation.is_pc, subject))
        if (
            situation.subject == ()
            and not clause.subject_ids
            and not any(item.is_("i", "gm", "N", "a") for item in clause.items)
        ):
            raise NoReading
        if is_a_pcs and subject != (situation.me,) and said != "give":
            raise NoReading
        owners: tuple[Id, ...] = ()
    else:
        owners = clause.someone(others or subject, Kind.PC)
    if said == "deal" and not others:
        raise NoReading
    whose = f"{situation.spelt(*owners)} " if owners else ""
    what = f"{whose}{_counted(clause, amount, verb, owners)} {track}"
    if verb == _ASK:
        _ask_which_way(clause, track, what, is_bare=not said, amount=f"{whose}{track} {amount.many}")
        return []
    if (
        track in _GOLD
        and len(owners) > 1
        and verb != "lose"
        and not any(
            item.is_(
                "each",
                "each of them",
                "each of you",
                "each of us",
                "each pc",
                "each player",
                "every pc",
                "every player",
                "everyone",
                "everybody",
            )
            for item in clause.items
        )
    ):
        clause.ask("Each of them, or one of them?", {"Each": clause.adding("each")})
    parts = [Part(f"{verb} {what}", _changes(amount, verb, owners))]
    if said == "give" and subject and others and all(map(situation.is_pc, subject)) and verb == "gain":
        is_their_own = any(item.is_("own") for item in clause.items)
        if (track not in _GOLD and not is_their_own) or len(others) > 1:
            clause.ask("Does the giver pay for it?", {"No": clause.instead(f"gain {what}")})
        parts.insert(0, Part(f"spend {situation.spelt(*subject)} {amount.many} {track}", takes_story=False))
    return parts


def _counted(clause: Clause, amount: _Amount, verb: str, owners: tuple[Id, ...]) -> str:
    """`all` as a number, for the verbs that need one."""
    if amount.many != "all" or verb not in ("spend", "lose"):
        return amount.many
    if amount.track == "fear":
        return str(clause.table.fear)
    if amount.track != "hope" or len(owners) > 1:
        raise NoReading
    return str(clause.situation.creature(owners[0]).value(Track.HOPE))


def _ask_which_way(clause: Clause, track: str, what: str, *, is_bare: bool, amount: str) -> None:
    ways = ("mark", "clear") if track in _MARKED else ("gain", "spend")
    answers = {way.title(): clause.instead(f"{way} {what}") for way in ways}
    if is_bare and track in ("hope", "fear"):
        answers["That is the total"] = clause.instead(f"set {amount}")
    clause.ask(f"{ways[0].title()} it or {ways[1]} it?", answers)


def _changes(amount: _Amount, verb: str, owners: tuple[Id, ...]) -> tuple[Change, ...]:
    if amount.many == "all" or amount.track not in (*_MARKED, "hope", "fear"):
        return ()
    signed = int(amount.many) * (1 if verb in ("gain", "mark") else -1)
    return tuple(Change(who, amount.track, signed) for who in owners or [None])


def level(clause: Clause) -> list[Part]:
    """`Tam has 2 hope`, `fear is 7`, `Vey is down to 2 hp`: where a track now stands."""
    is_gm = bool(clause.take("gm")) or (clause.situation.me is None and bool(clause.take("i")))
    is_set = bool(clause.take("set|put"))
    ids = () if is_gm else clause.subject()
    found = clause.take(
        f"TRACK pool|total|count|marked|left? {_MOVED}|set? up|down|back? is|to|at|:|now|should at|to? N",
        f"{_MOVED}|should? back? up|down? to|at|has|on N TRACK",
        "should N TRACK",
        "N TRACK left|marked",
        "TRACK marked|left N",
        "is out TRACK",
        "has no TRACK",
        "back? at|to|has full TRACK",
        "TRACK is full",
        *(["TRACK N"] if is_set else []),
    )
    if found is None or found.the("TRACK").is_(*_GOLD, "scar"):
        raise NoReading
    moved = clause.take("raise|reduce|drop")
    if not ids and (named := clause.take("for|on? WHO")):
        ids = clause.ids(named.the("WHO"))
    if found[0].is_("to", "on") and not (is_set or moved):
        raise NoReading
    track = _track(found)
    if found.get("full"):
        if track != "hp":
            raise NoReading
        return [Part(f"clear {clause.situation.spelt(*clause.someone(ids))} all hp")]
    count = (found.numbers or [0])[0]
    said = [*found, *(clause.take("left|marked") or ())]
    if track == "fear":
        if (
            ids
            and clause.subject_ids
            and clause.situation.subject is None
            and not any(item.is_("we") for item in clause.items)
        ):
            raise NoReading
        return [Part(f"set fear {count}")]
    reading = _marked_or_left(clause, track, said, count)
    return [Part(f"set {clause.situation.spelt(*clause.someone(ids))} {track} {reading}{count}")]


def _marked_or_left(clause: Clause, track: str, said: list[Item], count: int) -> str:
    def says(*tags: str) -> bool:
        return any(item.is_(*tags) for item in said)

    if track == "hope":
        return ""
    if says("marked"):
        return "marked "
    if says("left", "out") or (track != "stress" and says("down", "drop")):
        return "left "
    if track != "stress":
        answers = {word: clause.adding(word.lower()) for word in ("Left", "Marked")}
        clause.ask(f"{count} left, or {count} marked?", answers)
    return "marked "
