"""The operations on one float type that OpenCL rounds correctly. None shows a NaN's sign or payload."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace

from tests.random_kernels import rounding
from tests.random_kernels.operation import Operation, by_element, splat
from tests.random_kernels.rounding import nearest
from tests.random_kernels.value_types import INT, Number, Type

Row = tuple[str, int, str, Callable[..., Number]]  # the name, the number of operands, the text and the meaning


def least(a: float, b: float) -> float:
    return (b if math.isnan(a) else min(a, b)) + 0.0


def greatest(a: float, b: float) -> float:
    return (b if math.isnan(a) else max(a, b)) + 0.0


def rows(t: Type) -> Iterator[Row]:
    zero, one = splat(t, 0), splat(t, 1)
    table: list[Row] = [
        ("add", 2, "({0} + {1})", lambda a, b: nearest(t, a + b)),
        ("subtract", 2, "({0} - {1})", lambda a, b: nearest(t, a - b)),
        ("multiply", 2, "({0} * {1})", lambda a, b: nearest(t, a * b)),
        ("fma", 3, "fma({0}, {1}, {2})", lambda a, b, c: rounding.fused_multiply_add(t, a, b, c)),
        ("negate", 1, "(-{0})", lambda a: -a),
        ("fabs", 1, "fabs({0})", abs),
        ("floor", 1, "floor({0})", lambda a: rounding.to_whole(a, "rtn")),
        ("ceil", 1, "ceil({0})", lambda a: rounding.to_whole(a, "rtp")),
        ("trunc", 1, "trunc({0})", lambda a: rounding.to_whole(a, "rtz")),
        ("rint", 1, "rint({0})", lambda a: rounding.to_whole(a, "rte")),
        ("round", 1, "copysign(round({0}), {0})", rounding.round_away),  # avoided.cl: round_to_zero
        ("copysign", 2, f"copysign({{0}}, isnan({{1}}) ? {one} : {{1}})",
         lambda a, b: math.copysign(a, 1.0 if math.isnan(b) else b)),
        # These may give either of two zeros, and adding zero makes both positive.
        ("min", 2, f"(fmin({{0}}, {{1}}) + {zero})", least),
        ("max", 2, f"(fmax({{0}}, {{1}}) + {zero})", greatest),
        ("clamp", 3, f"(fmin(fmax({{0}}, {{1}}), {{2}}) + {zero})", lambda a, b, c: least(greatest(a, b), c)),
        ("saturate", 1, f"(fmin(fmax({{0}}, {zero}), {one}) + {zero})", lambda a: least(greatest(a, 0.0), 1.0)),
    ]
    yield from table
    # OpenCL allows a half's quotient and root an error of one ulp.
    if t.bits > 16:
        yield "divide", 2, "({0} / {1})", lambda a, b: rounding.divide(t, a, b)
        yield "sqrt", 1, "sqrt({0})", lambda a: rounding.square_root(t, a)


def float_operations(t: Type) -> Iterator[Operation]:
    for name, count, text, meaning in rows(t):
        yield by_element(name, t, [t] * count, text, meaning)
    yield by_element("ldexp", t, [t, replace(INT, width=t.width)], "ldexp({0}, {1} % 40)",
                     lambda a, b: rounding.to_float(t, a, "rte", int(math.fmod(b, 40))))
