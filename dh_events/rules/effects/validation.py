"""Checks a clause that did not come from this program's own readers."""

import re

from dh_events.events.effects import Clause, Does, Gate, Trigger, Whom

_AMOUNT = re.compile(r"|all|weapon|(?:[+-]?(?:(?:[0-9]{0,2}|\(\w+\))d[1-9][0-9]{0,2}|[0-9]{1,4})){1,4}")
_WHAT = {Does.CHANCE: r"[0-9]{1,3}[+-]", Does.RAISE_FACE: r"[0-9]{1,3}"}
_NUMBERED = (Does.ROLL, Does.RAISE_FACE)


def check_clause(clause: Clause) -> None:
    """Raises `ValueError` for one that the interpreter could not run."""
    Trigger(clause.trigger)
    for effect in clause.effects:
        does, _, _ = Does(effect.does), Whom(effect.whom), Gate(effect.gate)
        is_a_number = does not in _NUMBERED or (effect.amount or "0").isdecimal()
        if not (_AMOUNT.fullmatch(effect.amount) and re.fullmatch(_WHAT.get(does, ".*"), effect.what) and is_a_number):
            raise ValueError(effect)
