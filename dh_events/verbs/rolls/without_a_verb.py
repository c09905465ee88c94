"""A line that starts with a name, as `rune 14 fear` does, is a roll only if it could mean nothing else."""

from dh_events.errors import SAY_IT_AGAIN, Answer, NotUnderstood, Question
from dh_events.events.vocabulary import Kind, Side
from dh_events.grammar.phrases import Slots
from dh_events.grammar.reader import Reader
from dh_events.grammar.spelling import typed
from dh_events.rules.dice.roll import Roll
from dh_events.state.creature import Creature

# Nobody holds more Hope than this, and hardly anybody rolls as little.
_LOW_TOTAL = 6


def check_is_plainly_a_roll(reader: Reader, slots: Slots, roll: Roll, roller: Creature) -> None:
    """Fails, with the other things that the line could mean, unless it says enough to be a roll."""
    name, line = typed(roller.name), reader.line
    others: dict[str, str] = {}
    if roll.silent and slots.keys().isdisjoint({"trait", "vs"}):
        reader.fail("unknown_word", "That gives no result.", f"To have the dice thrown: roll {line.text}")
    if roller.kind is Kind.FOE and slots.keys() == {"total"}:
        others = {f"{roller.name} takes {roll.total} damage": f"damage {name} {roll.total}"}
    elif slots.keys() == {"total", "side"} and (roll.total or 0) <= _LOW_TOTAL and " with " not in line.text.lower():
        amount = f"{roll.total} {str(roll.side).title()}"
        if roll.side == Side.HOPE:
            others[f"{roller.name} has {amount}"] = f"set {name} hope {roll.total}"
            others[f"{roller.name} gains {amount}"] = f"gain {name} {roll.total} hope"
            others[f"{roller.name} spends {amount}"] = f"spend {name} {roll.total} hope"
        elif roll.side == Side.FEAR:
            others[f"The GM gains {amount}"] = f"gain {roll.total} fear"
    if others:
        answers = [Answer(label, line.flagged(head, line.story)) for label, head in others.items()]
        error = NotUnderstood("two_readings", f"Is that {roll.total} a roll?", SAY_IT_AGAIN)
        error.question = Question(error.message, (*answers, Answer("It is a roll", f"roll {line.text}")))
        raise error
