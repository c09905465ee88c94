"""What a roll must reach, and whether it does."""

from dh_events.events import D20Rolled, DualityRolled
from dh_events.events.vocabulary import Kind, Side
from dh_events.remedies import Fix, Remedy
from dh_events.rules.dice.roll import Roll
from dh_events.rules.draft import Draft
from dh_events.state import Creature

# A PC's roll or an adversary's.
Rolled = DualityRolled | D20Rolled


def is_critical(rolled: Rolled) -> bool:
    """Whether a roll is a critical success."""
    if isinstance(rolled, DualityRolled):
        return rolled.side == Side.CRIT
    return rolled.critical


def judge(roll: Roll, rolled: Rolled, difficulty: int | None) -> bool | None:
    """Whether a roll succeeded, or None where that cannot be told. What the table said outranks the numbers."""
    if roll.verdict is not None:
        return roll.verdict
    if is_critical(rolled):
        return True
    if rolled.total is None or difficulty is None:
        return None
    return rolled.total >= difficulty


def difficulty_of(draft: Draft, opponent: Creature, *, attack: bool) -> int | None:
    """What a roll must reach against this creature. An environment with no Difficulty takes the highest foe's."""
    if attack and opponent.kind in (Kind.PC, Kind.COMPANION):
        return opponent.evasion
    if opponent.kind is Kind.PC:
        return _to_beat_reaction(draft, opponent)
    if opponent.kind is Kind.ENVIRONMENT and opponent.difficulty is None:
        return max((foe.difficulty for foe in draft.table.of_kind(Kind.FOE) if foe.difficulty), default=None)
    return opponent.difficulty


def _to_beat_reaction(draft: Draft, pc: Creature) -> int | None:
    total = next((reaction.total for reaction in draft.table.reactions if reaction.who == pc.id), None)
    if total is None:
        message = f"This is judged against {pc.name}'s reaction roll, and there is no total yet."
        draft.object("no_reaction", pc.id, message, Remedy(Fix.REACT_WITH_TOTAL, pc.name), forceable=False)
        return None
    return total + 1 if draft.switch("pvp_tie") == "defender" else total
