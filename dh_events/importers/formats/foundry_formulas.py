"""The arithmetic in Foundry's effects, such as `ceil(@system.traits.agility.value / 2)`."""

import ast
import math
import operator
import re
from collections.abc import Callable, Mapping

from dh_events.importers import values
from dh_events.importers.candidate import Raw, Unreadable
from dh_events.importers.formats.foundry_data import at

_OPERATORS: dict[type[ast.AST], Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
}
_FUNCTIONS: dict[str, Callable[..., float]] = {"ceil": math.ceil, "floor": math.floor, "max": max, "min": min}
_REFERENCE = re.compile(r"(?P<of_item>ITEM\.)?@(?P<path>[\w.]+)")
_SHORTHANDS = {"prof": "system.proficiency", "level": "system.levelData.level.current", "system.tier": "tier"}
_LONGEST = 200


def evaluate(formula: object, numbers: Mapping[str, int], item: Raw) -> int:
    """The value of a formula, in which `@path` is one of the PC's numbers and `ITEM.@path` one of the item's."""

    def look_up(reference: re.Match[str]) -> str:
        path = reference["path"]
        if reference["of_item"]:
            return f"({at(item, path)})"
        return f"({numbers.get(_SHORTHANDS.get(path, path))})"

    try:
        source = _REFERENCE.sub(look_up, str(formula).strip())
        if len(source) > _LONGEST:
            raise ValueError(source)
        return int(_value(ast.parse(source, mode="eval").body))
    except (ArithmeticError, LookupError, SyntaxError, TypeError, ValueError, MemoryError):
        raise Unreadable("its formula", f"{values.shown(formula)} cannot be worked out") from None


def _value(node: ast.expr) -> float:
    match node:
        case ast.Constant(int() | float() as number):
            return number
        case ast.UnaryOp(sign, operand):
            return _OPERATORS[type(sign)](_value(operand))
        case ast.BinOp(left, sign, right):
            return _OPERATORS[type(sign)](_value(left), _value(right))
        case ast.Call(ast.Name(name), arguments):
            return _FUNCTIONS[name](*map(_value, arguments))
    raise ValueError(node)
