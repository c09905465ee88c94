"""`fate` and `objective`: one d12, which only steers the story."""

from dh_events.events import DiceRolled, Noted
from dh_events.events.ids import Id
from dh_events.events.vocabulary import Kind, NoteKind, Side
from dh_events.grammar.phrases import Grammar, Slots, bare_number, one_word, read
from dh_events.grammar.reader import Reader
from dh_events.rules.draft import Draft
from dh_events.verbs.verb import Choosers, Intent, Verb, intent

_OBJECTIVES = (
    "get an item",
    "take captives",
    "trigger a device",
    "discredit someone",
    "corner the foe",
    "halt a ritual",
    "defend a line",
    "plant evidence",
    "reach a site first",
    "wear the foe down",
    "wreck a structure or weapon",
    "verify information",
)


@intent("d12")
class RollD12(Intent):
    """One d12. `purpose` is `objective`, or the die of a fate roll: `hope` or `fear`."""

    purpose: str
    face: int | None = None
    who: Id | None = None

    def decide(self, draft: Draft) -> None:
        """Records the face, and for an objective what it stands for."""
        faces = draft.faces("d12", [12], [self.face] if self.face else [])
        who = draft.creature(self.who).id if self.who else None
        if self.purpose == NoteKind.OBJECTIVE:
            draft.emit(DiceRolled(self.purpose, faces, who))
            draft.emit(Noted(NoteKind.OBJECTIVE, text=_OBJECTIVES[faces[0] - 1]))
        else:
            draft.emit(DiceRolled(f"fate {self.purpose}", faces, who))

    def acts_for(self) -> Choosers:
        """The PC who rolls, or else the GM."""
        return {self.who}


def _face(reader: Reader, slots: Slots) -> int | None:
    face: int | None = slots.get("face")
    if face is not None and not 1 <= face <= 12:
        reader.fail("out_of_range", f"A d12 cannot show {face}.", "Check the face.", word=slots.word("face"))
    return face


def _read_fate(reader: Reader) -> RollD12:
    who = None if reader.key in (Side.HOPE, Side.FEAR) else reader.maybe_name(Kind.PC)
    slots = read(reader, Grammar(one_word("die", Side.HOPE, Side.FEAR), [bare_number("face")]))
    return RollD12(slots.get("die", Side.HOPE), _face(reader, slots), who)


def _read_objective(reader: Reader) -> RollD12:
    slots = read(reader, Grammar(patterns=[bare_number("face")]))
    return RollD12(NoteKind.OBJECTIVE, _face(reader, slots))


FATE = Verb(
    "fate",
    _read_fate,
    "A fate roll: one d12, which earns nothing.",
    ("fate rune fear 7: does the fire spread?", "fate hope"),
)
OBJECTIVE = Verb(
    "objective", _read_objective, "A random objective for a fight, from a d12.", ("objective", "objective 6")
)
