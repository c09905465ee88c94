"""Death moves."""

from dh_events import events as e
from dh_events.language.phrases import Grammar, bare_number, number, one_word, read
from dh_events.language.reader import Reader
from dh_events.rules import pools
from dh_events.rules.draft import Draft
from dh_events.state import Creature
from dh_events.verbs.phrases.roll import faces_pair
from dh_events.verbs.verb import Intent, Verb, intent


@intent("death")
class DeathMove(Intent):
    """`hp` and `stress` split the Hope die of a Risk It All."""

    who: str
    move: str
    faces: tuple[int, ...] = ()
    hp: int | None = None
    stress: int | None = None

    def decide(self, draft: Draft) -> None:
        pc = draft.creature(self.who)
        if pc.status != "down" and draft.has(pc):
            why = "has HP left" if pc.status == "up" else "has already made a death move"
            draft.object("not_down", pc.id, f"{pc.name} {why}.")
        draft.emit(e.DeathMoveMade(pc.id, self.move))
        if pc.gone:
            return
        if self.move == "blaze":
            pools.set_status(draft, pc, "blazing")
            return
        sides, example = ([12], "avoid 7") if self.move == "avoid" else ([12, 12], "risk 9/4")
        faces = draft.faces(self.move, sides, self.faces, example)
        draft.emit(e.DiceRolled(self.move, faces, pc.id))
        if self.move == "risk":
            self._risk_it_all(draft, pc, *faces)
            return
        pools.set_status(draft, pc, "unconscious")
        if faces[0] <= (pc.sheet.level or 1):
            pools.change(draft, pc, "scars", 1, "death move")

    def _risk_it_all(self, draft: Draft, pc: Creature, hope: int, fear: int) -> None:
        if fear > hope:
            pools.set_status(draft, pc, "dead")
            return
        hp, stress = pc.value("hp"), pc.value("stress")
        if hope > fear:
            hp = self.hp if self.hp is not None else max(min(hope - (self.stress or 0), hp), 1)
            stress = self.stress if self.stress is not None else max(min(hope - hp, stress), 0)
            if hp < 1 or hp + stress > hope:
                message = f"The Hope die gives {hope} to split, and at least 1 must clear HP."
                draft.object("bad_split", pc.id, message, "Leave the split out to clear HP first.")
        pools.change(draft, pc, "hp", -hp, "death move")
        pools.change(draft, pc, "stress", -stress, "death move")

    def acts_for(self) -> set[str | None]:
        return {self.who}


_GRAMMAR = Grammar(
    {**one_word("move", "avoid", "risk", "blaze"), "hp": number("hp"), "stress": number("stress")},
    [bare_number("face"), faces_pair],
)


def _parse(line: Reader) -> DeathMove:
    who = line.subject("pc")
    found = read(line, _GRAMMAR)
    move = found.get("move") or line.missing("`avoid`, `risk` or `blaze`")
    for slot in found.keys() - {"move", *{"avoid": ["face"], "risk": ["faces", "hp", "stress"]}.get(move, ())}:
        line.fail("unused_word", f"This does not go with `{move}`.", "", found.word(slot))
    faces = (
        (found["face"],) if "face" in found else tuple(filter(lambda face: face is not None, found.get("faces", ())))
    )
    if not all(face in range(1, 13) for face in faces):
        line.fail("out_of_range", "Give the faces alone, each from 1 to 12.")
    return DeathMove(who, move, faces, found.get("hp"), found.get("stress"))


DEATH = Verb(
    "death",
    _parse,
    "A death move, for a PC with no HP left. After `blaze`, their next action roll is a critical and their last.",
    ("death rune avoid 7  # the Hope die's face", "death rune risk 9/4 hp 6 stress 3", "death rune blaze"),
)
