"""The arithmetic in Foundry's effects, such as `ceil(@system.traits.agility.value / 2)`."""

import ast
import math
import operator
import re
from collections.abc import Callable, Mapping

from dh_events.importers import fields
from dh_events.importers.fields import Raw, Unreadable
from dh_events.importers.formats.foundry import at

_OPERATIONS: dict[object, Callable[..., float]] = {
    ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv,
    ast.UAdd: operator.pos, ast.USub: operator.neg, "ceil": math.ceil, "floor": math.floor, "max": max, "min": min,
}  # fmt: skip
_SHORT = {"prof": "system.proficiency", "level": "system.levelData.level.current", "system.tier": "tier"}


def evaluate(formula: object, numbers: Mapping[str, int], item: Raw) -> int:
    def look_up(found: re.Match[str]) -> str:
        return f"({at(item, found[2]) if found[1] else numbers.get(_SHORT.get(found[2], found[2]))})"

    try:
        source = re.sub(r"(ITEM\.)?@([\w.]+)", look_up, str(formula).strip())
        if len(source) > 200:
            raise ValueError(source)
        return int(_value(ast.parse(source, mode="eval").body))
    except (ArithmeticError, LookupError, SyntaxError, TypeError, ValueError, MemoryError):
        raise Unreadable("its formula", f"{fields.shown(formula)} cannot be worked out") from None


def _value(node: ast.expr) -> float:
    match node:
        case ast.Constant(int() | float() as number):
            return number
        case ast.UnaryOp(op, operand):
            return _OPERATIONS[type(op)](_value(operand))
        case ast.BinOp(left, op, right):
            return _OPERATIONS[type(op)](_value(left), _value(right))
        case ast.Call(ast.Name(name), arguments):
            return _OPERATIONS[name](*map(_value, arguments))
    raise ValueError(node)
