"""Operations between types: conversions, reinterpreted bits, and taking vectors apart and together."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import product

from tests.random_kernels import rounding
from tests.random_kernels.operation import Operation, by_element, cast, splat
from tests.random_kernels.value_types import Type, Value


def conversions(to: Type, source: Type) -> Iterator[Operation]:
    if to.is_float:
        yield by_element("cast", to, [source], cast(to, "{0}"), partial(rounding.to_float, to, mode="rte"))
        for mode in rounding.MODES:
            # avoided.cl: integer_to_half, short_to_half. Rounding twice in one direction changes nothing.
            is_avoided = to.bits == 16 and source == source.signed and source.bits > 8 and mode != "rte"
            operand = f"convert_{replace(to, bits=32)}_{mode}({{0}})" if is_avoided else "{0}"
            yield by_element("convert", to, [source], f"convert_{to}_{mode}({operand})",
                             partial(rounding.to_float, to, mode=mode))
    elif source.is_float:
        # Without _sat, a value must be in range.
        limit = 1 << min(to.bits - 1, source.top_exponent)
        operand = "{0}" if to.is_signed else "fabs({0})"
        fitting = f"fabs({{0}}) < {splat(source, f'{limit}UL')} ? {operand} : {splat(source, 0)}"
        yield by_element("cast", to, [source], cast(to, fitting),
                         lambda a: int(a if to.is_signed else abs(a)) if abs(a) < limit else 0)
        number = f"isnan({{0}}) ? {splat(source, 0)} : {{0}}"  # avoided.cl: saturate_nan
        for mode in rounding.MODES:
            yield by_element("convert", to, [source], f"convert_{to}_sat_{mode}({number})",
                             partial(rounding.to_saturated, to, mode=mode))
    else:
        yield by_element("cast", to, [source], cast(to, "{0}"), to.wrap)
        yield by_element("convert", to, [source], f"convert_{to}_sat({{0}})", to.saturate)


def float_bits(of: Type) -> Operation:
    """Every NaN gives the same bits."""
    bits = of.unsigned
    return by_element("reinterpret", bits, [of], f"(isnan({{0}}) ? {splat(bits, -1)} : as_{bits}({{0}}))",
                      lambda a: bits.most if math.isnan(a) else of.to_bits(a))


def bits_as_float(to: Type) -> Operation:
    """Clearing a bit of the exponent keeps out signalling NaNs, on which fmin and fmax are not settled."""
    kept = to.mask ^ (1 << to.digits - 1)
    text = f"as_{to}(({to.unsigned})({{0}} & {splat(to.unsigned, f'{kept:#x}UL')}))"
    return by_element("reinterpret", to, [to.unsigned], text, lambda a: to.from_bits(a & kept))


def reinterpretation(to: Type, source: Type) -> Operation:
    def meaning(value: Value) -> Value:
        wholes = [sum((part & source.mask) << i * source.bits for i, part in enumerate(item)) for item in zip(*value)]
        return [[to.wrap(whole >> i * to.bits) for whole in wholes] for i in range(to.width)]

    return Operation("reinterpret", to, (source,), f"as_{to}({{0}})", meaning)


def swizzle(source: Type, picks: tuple[int, ...]) -> Operation:
    return Operation("swizzle", replace(source, width=len(picks)), (source,), f"{{0}}.s{''.join(map(str, picks))}",
                     lambda value: [value[i] for i in picks])


def vector_operations(t: Type) -> Iterator[Operation]:
    for width in sorted({1, 2, t.width}):
        for picks in product(range(t.width), repeat=width):
            yield swizzle(t, picks)
    yield Operation("splat", t, (t.element,), f"(({t})({{0}}))", lambda value: [value[0]] * t.width)
    for count in sorted({2, t.width}):
        yield Operation("join", t, (replace(t, width=t.width // count),) * count,
                        f"(({t})({', '.join(f'{{{i}}}' for i in range(count))}))",
                        lambda *parts: [element for part in parts for element in part])


def dot_product(t: Type, total: Type) -> Operation:
    def meaning(a: Value, b: Value, addend: Value) -> Value:
        products = [[x * y for x, y in zip(xs, ys)] for xs, ys in zip(a, b)]
        return [[total.wrap(sum(terms)) for terms in zip(*products, *addend)]]

    terms = " + ".join(f"(uint){{0}}.s{i} * (uint){{1}}.s{i}" for i in range(t.width))
    return Operation("dot", total, (t, t, total), f"({total})({terms} + (uint){{2}})", meaning)
