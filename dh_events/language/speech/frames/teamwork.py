"""Help, Tag Teams and group rolls, said before the roll that they join."""

from dh_events.events.vocabulary import Kind
from dh_events.language.speech.clause import Clause, NoReading
from dh_events.language.speech.parts import Part

_HELP_DIE = 6


def assist(clause: Clause) -> list[Part]:
    """`Tam helps Vey`, `Vey gets help from Tam, who rolls a 4`."""
    subject = clause.subject()
    passive = clause.take("get? help from|by WHO")
    other = clause.ids((passive or clause.need("help WHO out?")).the("WHO"))
    helpers, ally = (other, subject) if passive else (subject, other)
    face = clause.take("who? roll|get|with|add DICE? N|SIGNED", "DICE is? N")
    if face and (face.numbers[0] > _HELP_DIE or (face.get("who") and not passive)):
        raise NoReading  # the ally's own roll
    clause.take("on|with next? roll|check")
    if (face and len(helpers) > 1) or clause.has("up"):
        raise NoReading
    spelt = clause.situation.spelt
    ending = spelt(clause.one(ally, Kind.PC)) + (f" {face.numbers[0]}" if face else "")
    return [Part(f"assist {spelt(clause.one((id,), Kind.PC))} {ending}") for id in clause.someone(helpers)]


def tag_team(clause: Clause) -> list[Part]:
    """`Vey and Tam tag team`, `Vey starts a tag team with Tam`."""
    pair = clause.subject()
    found = clause.need("start|make|do|use? tagteam roll? with? WHO?")
    partner = found.get("WHO")
    pair += clause.ids(partner) if partner else ()
    if len(set(pair)) != 2 or not all(map(clause.situation.is_pc, pair)):
        raise NoReading
    clause.subject_ids = pair[:1]
    return [Part(f"team {clause.situation.spelt(*pair)}")]


def group_roll(clause: Clause) -> list[Part]:
    """`Vey leads a group roll, difficulty 12`, `group action led by Vey`."""
    subject = clause.subject()
    clause.need("group action roll?", "group")
    named = clause.take("lead|leader by|is|:? WHO", "WHO lead") if len(subject) != 1 else None
    clause.take_all("lead|start|make|do")
    difficulty = clause.take("vs? difficulty N", "vs N")
    leader = clause.one(clause.ids(named.the("WHO")) if named else subject if len(subject) == 1 else (), Kind.PC)
    line = f"lead {clause.situation.spelt(leader)}"
    return [Part(f"{line} vs {difficulty.numbers[0]}" if difficulty else line)]
