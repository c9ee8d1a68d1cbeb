"""Every operation, by the type that it gives and by its name, and how often each name is drawn."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from tests.random_kernels import conversions
from tests.random_kernels.choices import choices
from tests.random_kernels.float_operations import float_operations
from tests.random_kernels.integer_operations import integer_operations
from tests.random_kernels.operation import Operation
from tests.random_kernels.value_types import TYPES, Type

# The others have 2. Division is rare because its code is long.
WEIGHTS = {
    "add": 8, "subtract": 5, "multiply": 7, "fma": 7, "cast": 10, "convert": 6, "swizzle": 6, "join": 6, "choose": 5,
    "reinterpret": 5, "and": 4, "or": 4, "xor": 4, "shift_left": 4, "shift_right": 4, "negate": 3, "min": 3, "max": 3,
    "dot": 4, "divide": 2, "remainder": 1, "mad_sat": 1,
}


def weight(name: str) -> int:
    return WEIGHTS.get(name, 2)


def operations_on(t: Type) -> Iterator[Operation]:
    yield from float_operations(t) if t.is_float else integer_operations(t)
    yield from choices(t)
    for other in TYPES:
        if other != t and other.width == t.width:
            yield from conversions.conversions(other, t)
        if other != t and other.bits * other.width == t.bits * t.width and not (t.is_float or other.is_float):
            yield conversions.reinterpretation(other, t)
    if t.is_float:
        yield from (conversions.float_bits(t), conversions.bits_as_float(t))
    if t.width > 1:
        yield from conversions.vector_operations(t)
    if t.width > 1 and t.bits * t.width == 32 and not t.is_float:
        yield conversions.dot_product(t, replace(t, bits=32, width=1))


@cache
def catalogue() -> dict[Type, dict[str, list[Operation]]]:
    found: dict[Type, dict[str, list[Operation]]] = {t: {} for t in TYPES}
    for t in TYPES:
        for operation in operations_on(t):
            if operation.result in found:
                found[operation.result].setdefault(operation.name, []).append(operation)
    return found
