"""Comparisons and selections. A scalar's truth is the int 1, and an element's is all bits set."""

import math
import operator
from collections.abc import Callable, Iterator

from tests.random_kernels.operation import Operation, by_element, narrowed
from tests.random_kernels.value_types import INT, Number, Type

Predicate = Callable[..., Number]

RELATIONS: dict[str, Predicate] = {
    "<": operator.lt, "<=": operator.le, "==": operator.eq, "!=": operator.ne, ">=": operator.ge, ">": operator.gt,
}


def predicates(t: Type) -> Iterator[tuple[int, str, Predicate]]:
    for sign, holds in RELATIONS.items():
        yield 2, f"({{0}} {sign} {{1}})", holds
    if t.is_float:
        least_normal = math.ldexp(1, 1 - t.top_exponent)
        yield 1, "isnan({0})", math.isnan
        yield 1, "isinf({0})", math.isinf
        yield 1, "isfinite({0})", math.isfinite
        yield 1, "isnormal({0})", lambda a: least_normal <= abs(a) < math.inf
        yield 2, "islessgreater({0}, {1})", lambda a, b: a < b or a > b
        yield 2, "isunordered({0}, {1})", lambda a, b: math.isnan(a) or math.isnan(b)


def uses_of_predicate(t: Type, count: int, text: str, holds: Predicate) -> Iterator[Operation]:
    result, truth = (INT, 1) if t.width == 1 else (t.signed, -1)
    yield by_element("compare", result, [t] * count, text, lambda *operands: truth * holds(*operands))
    yield by_element("choose", t, [t] * (count + 2), narrowed(t, f"{text} ? {{{count}}} : {{{count + 1}}}"),
                     lambda *operands: operands[-2] if holds(*operands[:count]) else operands[-1])


def choices(t: Type) -> Iterator[Operation]:
    for count, text, holds in predicates(t):
        yield from uses_of_predicate(t, count, text, holds)
    yield by_element("select", t, [t, t, t.signed], "select({0}, {1}, {2})",
                     lambda a, b, c: b if (c != 0 if t.width == 1 else c < 0) else a)


LOGIC = [
    by_element("logic", INT, [INT, INT], "({0} && {1})", lambda a, b: int(a != 0 and b != 0)),
    by_element("logic", INT, [INT, INT], "({0} || {1})", lambda a, b: int(a != 0 or b != 0)),
    by_element("logic", INT, [INT], "(!{0})", lambda a: int(a == 0)),
]
