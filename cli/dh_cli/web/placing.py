"""Where on the GM's screen each thing that waits is put."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from dh_cli.pending.buttons import Button, pad_address
from dh_cli.pending.cues import Cue
from dh_events.grammar.names import listed
from dh_projections.narration.pending import Awaited

_ON_A_CARD = (Awaited.DEATH_MOVE, Awaited.REACTION, Awaited.ARMOR, Awaited.DOWNTIME, Awaited.ADVANCEMENT)


class Placed(NamedTuple):
    """The most pressing cue of each PC, by id, for their card. All else is in the tray."""

    on_cards: dict[str, Cue]
    tray: list[Cue]


def answers_to(number: int, cues: Sequence[Cue]) -> list[Cue]:
    """The reactions and armor that an action waits for."""
    answers = (cue for cue in cues if cue.is_for(Awaited.REACTION, Awaited.ARMOR))
    return [cue for cue in answers if cue.wait and cue.wait.number == number]


def by_action(cues: Sequence[Cue]) -> dict[int, list[Cue]]:
    """The same for each action that waits for several."""
    numbers = dict.fromkeys(cue.wait.number for cue in cues if cue.wait)
    return {number: answers for number in numbers if len(answers := answers_to(number, cues)) > 1}


def placed(cues: Sequence[Cue], names: dict[str, str], party: Collection[str]) -> Placed:
    """Cues in their places. An action that waits for several has one row, which opens a pad for them all."""
    together = by_action(cues)
    on_cards: dict[str, Cue] = {}
    tray = [_one_row(number, answers, names) for number, answers in together.items()]
    for cue in (cue for cue in cues if not any(cue in answers for answers in together.values())):
        if cue.is_for(*_ON_A_CARD) and cue.who in party and cue.who not in on_cards:
            on_cards[cue.who] = cue
        else:
            tray.append(cue)
    return Placed(on_cards, tray)


def _one_row(number: int, answers: Sequence[Cue], names: dict[str, str]) -> Cue:
    is_armor = all(cue.is_for(Awaited.ARMOR) for cue in answers)
    text = f"{len(answers)} may mark armor" if is_armor else f"{len(answers)} to answer"
    button = Button("Answer", pad=pad_address("answers", on=number), says=f"Answer #{number}")
    ids = tuple(id for cue in answers for id in cue.ids)
    return Cue(text, (button,), listed(names.get(cue.who, "") for cue in answers), ids)
