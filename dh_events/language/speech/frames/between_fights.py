"""Rests, downtime, death moves and levels, and the starts and ends of fights, scenes and sessions."""

from dh_events.events.vocabulary import Kind, Track
from dh_events.language.speech.clause import Clause, NoReading
from dh_events.language.speech.frames.results import Result, take_faces
from dh_events.language.speech.parts import Part

_ADVANCEMENTS = ("hp", "stress", "evasion", "proficiency", "subclass", "multiclass", "card")
_TENDED = ("hp", "stress", "armor")
_LENGTHS = ("short", "long", "extended")


def _take_the_table(clause: Clause) -> None:
    """Takes a subject that means everybody, or the GM."""
    first = clause.opener()
    if first and first.is_("PARTY", "i", "gm", "they"):
        clause.mark_read([first])
    clause.take("all")


def rest(clause: Clause) -> list[Part]:
    """`Short rest`, `we take a long rest, fear 3`. With no face given, the GM's die is thrown, as in the exact line."""
    _take_the_table(clause)
    if clause.take("short|long? rest is? end|over|finish", "end|finish short|long? rest"):
        return [Part("rest end")]
    clause.take("camp|camps|stop|stops|settle|settles|break|breaks|pause|pauses down|in? for")
    found = clause.need("take|do|start|get|make? short|long|extended? rest ,? short|long|extended?", "sr|lr")
    length = next((word for word in _LENGTHS if found.get(word, f"{word[0]}r")), "")
    if not length:
        at = found.the("rest").start
        clause.ask("Short or long?", {word.title(): clause.rewritten(at, at, word) for word in _LENGTHS[:2]})
    interrupted = " interrupted" if clause.take("get? interrupted") else ""
    face = clause.take(
        "i|gm? roll|get? N on|for DICE|fear fear|die|DICE?",
        "fear? DICE|die roll|is|get|:? N",
        "fear roll? is|:? N",
        "i|gm? roll N fear?",
        *(["i|gm? gain|get|take|with? N|SIGNED fear"] if length != "long" else []),
    )
    clause.has_inner_story = face is not None
    return [Part(f"rest {length}{interrupted}" + (f" fear {abs(face.numbers[0])}" if face else ""))]


def downtime(clause: Clause) -> list[Part]:
    """`Rune prepares`, `Tam tends to Vey's wounds, rolls a 3`, `Vey repairs her armor`: only during a rest."""
    if not clause.table.downtime:
        raise NoReading
    ids = clause.someone(clause.subject())
    spelt = clause.situation.spelt
    clause.has_inner_story = True
    clause.take("for|as|in|during|spend|use? downtime move? to?")
    listed = clause.take_all("hp|stress|armor N") if clause.peek("hp|stress|armor N ,|and? hp|stress|armor N") else []
    if listed:
        moves = (f"{next(track for track in _TENDED if found.get(track))} {found.numbers[0]}" for found in listed)
        return [Part(" ".join(["downtime", spelt(*ids), *moves]))]
    if clause.take("take|do|use|picks|chooses? prepare move|together?"):
        partner = clause.take("with WHO")
        return [Part(f"downtime {spelt(*ids, *(clause.ids(partner.the('WHO')) if partner else ()))} prepare")]
    project = clause.take("work COUNTDOWN project?")
    if project:
        return [Part(f"downtime {spelt(*ids)} project {spelt(*clause.ids(project.the('COUNTDOWN')))}")]
    found = clause.need(
        "tend|heal to? WHO? all? wounds", "tend to? WHO", "clear WHO? all? stress", "heal|fix WHO? all? armor"
    )
    move = "stress" if found.get("stress") else "armor" if found.get("armor") else "hp"
    face = clause.take("roll|get|with|DICE N on? DICE?", ",? N on? DICE?")
    if not face and clause.table.downtime == "short":
        clause.ask("What did the d4 show?", blank=clause.adding(", rolls \t"))
    ally = found.get("WHO") or (clause.take("for WHO") or [None])[-1]
    line = f"downtime {spelt(*ids)} {move}" + (f" {face.numbers[0]}" if face else "")
    return [Part(f"{line} for {spelt(clause.one(clause.ids(ally)))}" if ally else line)]


def death_move(clause: Clause) -> list[Part]:
    """`Vey avoids death, rolls a 7`, `Tam risks it all, hope 9 fear 4`, `Rune goes out in a blaze of glory`."""
    named = clause.take("death move for WHO") or (None if clause.opens_with_a_name() else clause.take("for WHO"))
    who = clause.situation.spelt(clause.one(clause.ids(named.the("WHO")) if named else clause.subject(), Kind.PC))
    clause.take_all("take|make|use|chooses|chose|picks|picked|go out|for|with? in|to?", "death move")
    if clause.take("blaze"):
        return [Part(f"death {who} blaze")]
    if clause.take("avoid death?"):
        face = clause.take("roll|get? hope die? roll|is|get? N", "roll|get? N on|for? hope? die?")
        if not face:
            clause.ask("What did the Hope die show?", blank=clause.adding(", rolls \t"))
        return [Part(f"death {who} avoid {face.numbers[0] if face else ''}")]
    clause.need("risk")
    result = Result()
    cleared = [
        f"{track} {found.numbers[0]}" for track in ("hp", "stress") if (found := clause.take(f"clear|heal? N {track}"))
    ]
    take_faces(clause, result)
    clause.take("roll|get")
    if not result.faces:
        clause.ask("What did the dice show? Say them as Hope/Fear, such as 9/4.", blank=clause.adding(", \t"))
    return [Part(" ".join(["death", who, "risk", result.faces, *cleared]))]


def level_up(clause: Clause) -> list[Part]:
    """`Everyone levels up`, `Vey levels up`."""
    first = clause.opener()
    _take_the_table(clause)
    ids = () if first and first.is_("PARTY") else clause.subject()
    clause.need("levelup")
    if not ids and not (first and first.is_("PARTY")):
        named = clause.take("for? WHO")
        ids = clause.ids(named.the("WHO")) if named and not named.the("WHO").is_("PARTY") else ()
    level = clause.take("to level? N")
    levels = {pc.sheet.level for pc in clause.table.party if not ids or pc.id in ids}
    if level and levels != {level.numbers[0] - 1}:
        raise NoReading
    return [Part(f"level up {clause.situation.spelt(id)}") for id in ids] or [Part("level up")]


def advance(clause: Clause) -> list[Part]:
    """`Tam advances HP and Evasion`: the two choices of a new level."""
    who = clause.one(clause.subject(), Kind.PC)
    verb = clause.need("advance|take|picks|chooses")
    if not clause.situation.creature(who).value(Track.PICKS):
        raise NoReading
    picks = [
        next(pick for pick in _ADVANCEMENTS if found.get(pick)) for found in clause.take_all("|".join(_ADVANCEMENTS))
    ]
    is_named = clause.take("as|for advancements|advancement")
    if not picks or (verb.get("take") and set(picks) <= {"hp", "stress"} and not is_named):
        raise NoReading  # `takes a Stress`
    if any(found.numbers != [1] for found in clause.take_all("N|SIGNED")):
        raise NoReading
    return [Part(" ".join(["advance", clause.situation.spelt(who), *picks]))]


def boundary(clause: Clause) -> list[Part]:
    """`End session`, `the fight begins`, `that's the end of the scene`."""
    _take_the_table(clause)
    what = next(word for word in ("scene", "session", "fight") if clause.has(word))
    number = clause.need(f"{what} N?").numbers
    title = _take_title(clause) if what != "fight" else ""
    ends, starts = clause.take_all("end|over|finish up?"), clause.take_all("start|new|next")
    clause.take("for|here|there tonight|today|night?")
    if bool(ends) == bool(starts) or (number and what != "session"):
        raise NoReading
    if ends:
        return [Part(f"{what} end")]
    line = "scene" if what == "scene" else " ".join([what, "start", *map(str, number)])
    return [Part(line, takes_story=what == "fight", text=title)]


def _take_title(clause: Clause) -> str:
    called = clause.take("called", "is TEXT", "TEXT")
    if called is None:
        return ""
    words = [item for item in called if item.is_("TEXT")] or clause.items[clause.items.index(called[0]) + 1 :]
    if not words:
        raise NoReading
    clause.mark_read(words)
    return clause.text_of(words[0], words[-1]).strip('"“”. ')


def attendance(clause: Clause) -> list[Part]:
    """`Tam is away tonight`, `Tam is back`."""
    who = clause.one(clause.subject(), Kind.PC)
    is_away = clause.situation.creature(who).away
    clause.need("is back", "return") if is_away else clause.need("is? away", "is out tonight|today", "sits out")
    clause.take("tonight|today", "this|for session|week")
    return [Part(f"{'back' if is_away else 'away'} {clause.situation.spelt(who)}")]
