"""Conditions on knobs, such as `unroll > 1 and optimize != "-Os"`, evaluated without `eval`."""

import ast
import operator
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from dse.errors import InputError
from dse.space.candidate import Value

MAX_LENGTH = 500

_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: lambda item, items: item in items,
    ast.NotIn: lambda item, items: item not in items,
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Not: operator.not_,
    ast.USub: operator.neg,
}
_NODES = (ast.BoolOp, ast.And, ast.Or, ast.BinOp, ast.UnaryOp, ast.Compare, ast.Constant, ast.Name, ast.Load)
_WORDS = {"true": 1, "false": 0}


@cache
def _parse(text: str) -> ast.expr:
    if len(text) > MAX_LENGTH:
        raise InputError(f"a condition has at most {MAX_LENGTH} characters")
    try:
        tree = ast.parse(text.strip(), mode="eval").body
    except (SyntaxError, ValueError):
        raise InputError(f"cannot read the condition {text!r}; write it like 'a == 1 and b != \"x\"'") from None
    if not all(isinstance(node, (*_NODES, ast.List, ast.Tuple, *_OPERATORS)) for node in ast.walk(tree)):
        raise InputError(f"the condition {text!r} may use only knobs, values, comparisons, + - * / %, and, or, not")
    return tree


def names_in(condition: str) -> set[str]:
    """The knobs that a condition reads."""
    return {node.id for node in ast.walk(_parse(condition)) if isinstance(node, ast.Name)} - set(_WORDS)


def holds(condition: str | None, values: Mapping[str, Value]) -> bool:
    """Whether the condition is true for these knob values. No condition always holds."""
    if condition is None:
        return True
    try:
        return bool(_evaluate(_parse(condition), values))
    except (TypeError, ArithmeticError) as error:
        raise InputError(f"cannot evaluate the condition {condition!r}: {error}") from None


def _evaluate(node: ast.expr, values: Mapping[str, Value]) -> Any:
    match node:
        case ast.Name(id=name):
            return values[name] if name in values else _WORDS[name]
        case ast.List(elts=items) | ast.Tuple(elts=items):
            return [_evaluate(item, values) for item in items]
        case ast.BoolOp(op=op, values=items):
            return (all if isinstance(op, ast.And) else any)(_evaluate(item, values) for item in items)
        case ast.UnaryOp(op=op, operand=operand):
            return _OPERATORS[type(op)](_evaluate(operand, values))
        case ast.BinOp(left=left, op=op, right=right):
            pair = _evaluate(left, values), _evaluate(right, values)
            if not all(isinstance(side, int | float) for side in pair):
                raise TypeError("arithmetic needs numbers")
            return _OPERATORS[type(op)](*pair)
        case ast.Compare(left=left, ops=ops, comparators=rest):
            sides = [_evaluate(side, values) for side in (left, *rest)]
            return all(_OPERATORS[type(op)](sides[i], sides[i + 1]) for i, op in enumerate(ops))
    return ast.literal_eval(node)
