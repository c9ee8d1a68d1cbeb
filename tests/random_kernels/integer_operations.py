"""Operations on one integer type. Guards in the text keep out overflow, division by zero and long shifts."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from tests.random_kernels.operation import Operation, by_element, narrowed, splat
from tests.random_kernels.value_types import Number, Type

Row = tuple[str, int, str, Callable[..., Number]]  # the name, the number of operands, the text and the meaning


def quotient(a: int, b: int) -> int:
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


def wrapping(t: Type, pattern: str) -> str:
    """The pattern, computed in a type that cannot overflow."""
    if t.width == 1:
        wide = replace(t.unsigned, bits=max(t.bits, 32))
        return f"({t})({pattern.format(*(f'({wide}){{{i}}}' for i in range(3)))})"
    if t.is_signed:
        return f"as_{t}({pattern.format(*(f'as_{t.unsigned}({{{i}}})' for i in range(3)))})"
    return f"({pattern})"


def operators(t: Type) -> list[Row]:
    wrap, last = t.wrap, t.bits - 1
    one = splat(t, 1)
    is_unsafe = f"({{1}} == {splat(t, 0)})" + (f" | ({{1}} == {splat(t, -1)})" if t.is_signed else "")
    divisor = f"(({is_unsafe}) ? {one} : {{1}})"
    return [
        ("add", 2, wrapping(t, "{0} + {1}"), lambda a, b: wrap(a + b)),
        ("subtract", 2, wrapping(t, "{0} - {1}"), lambda a, b: wrap(a - b)),
        ("multiply", 2, wrapping(t, "{0} * {1}"), lambda a, b: wrap(a * b)),
        ("multiply_add", 3, wrapping(t, "{0} * {1} + {2}"), lambda a, b, c: wrap(a * b + c)),
        ("negate", 1, wrapping(t, "-{0}"), lambda a: wrap(-a)),
        ("and", 2, narrowed(t, "{0} & {1}"), lambda a, b: a & b),
        ("or", 2, narrowed(t, "{0} | {1}"), lambda a, b: a | b),
        ("xor", 2, narrowed(t, "{0} ^ {1}"), lambda a, b: a ^ b),
        ("not", 1, narrowed(t, "~{0}"), lambda a: wrap(~a)),
        ("shift_left", 2, wrapping(t, f"{{0}} << ({{1}} & {splat(t.unsigned, last)})"),
         lambda a, b: wrap(a << (b & last))),
        ("shift_right", 2, narrowed(t, f"{{0}} >> ({{1}} & {splat(t, last)})"), lambda a, b: a >> (b & last)),
        ("divide", 2, narrowed(t, f"{{0}} / {divisor}"), lambda a, b: a if b in (0, -1) else quotient(a, b)),
        ("remainder", 2, narrowed(t, f"{{0}} % {divisor}"), lambda a, b: 0 if b in (0, -1) else a - b * quotient(a, b)),
    ]


def built_ins(t: Type) -> Iterator[Row]:
    wrap, saturate, bits, mask = t.wrap, t.saturate, t.bits, t.mask
    plain: list[tuple[str, int, Callable[..., Number]]] = [
        ("min", 2, min),
        ("max", 2, max),
        ("add_sat", 2, lambda a, b: saturate(a + b)),
        ("sub_sat", 2, lambda a, b: saturate(a - b)),
        ("mad_sat", 3, lambda a, b, c: saturate(a * b + c)),
        ("hadd", 2, lambda a, b: a + b >> 1),
        ("rhadd", 2, lambda a, b: a + b + 1 >> 1),
        ("mul_hi", 2, lambda a, b: a * b >> bits),
        ("clz", 1, lambda a: bits - (a & mask).bit_length()),
        ("ctz", 1, lambda a: (a & -a).bit_length() - 1 if a else bits),
        ("popcount", 1, lambda a: (a & mask).bit_count()),
        ("rotate", 2, lambda a, b: wrap((a & mask) * (mask + 2) << b % bits >> bits)),
        ("bitselect", 3, lambda a, b, c: a & ~c | b & c),
    ]
    for name, count, meaning in plain:
        yield name, count, f"{name}({', '.join(f'{{{i}}}' for i in range(count))})", meaning
    yield "median", 3, "max(min({0}, {1}), min(max({0}, {1}), {2}))", lambda a, b, c: sorted((a, b, c))[1]
    yield "clamp", 3, "min(max({0}, {1}), {2})", lambda a, b, c: min(max(a, b), c)
    if bits == 32:
        yield "mul24", 2, "mul24({0} >> 8, {1} >> 24)", lambda a, b: (a >> 8) * (b >> 24)
    if t.width == 1 and not t.is_signed:
        yield "reverse", 1, f"__builtin_bitreverse{bits}({{0}})", lambda a: int(f"{a:0{bits}b}"[::-1], 2)
    if t.width == 1 and not t.is_signed and bits > 8:
        yield "swap_bytes", 1, f"__builtin_bswap{bits}({{0}})", \
            lambda a: int.from_bytes(a.to_bytes(bits // 8, "little"), "big")


def integer_operations(t: Type) -> Iterator[Operation]:
    for name, count, text, meaning in [*operators(t), *built_ins(t)]:
        yield by_element(name, t, [t] * count, text, meaning)
    yield by_element("abs", t.unsigned, [t], "abs({0})", abs)
    yield by_element("abs_diff", t.unsigned, [t, t], "abs_diff({0}, {1})", lambda a, b: abs(a - b))
    if t.bits < 64:
        wide = replace(t, bits=2 * t.bits)
        yield by_element("upsample", wide, [t, t.unsigned], "upsample({0}, {1})", lambda a, b: a << t.bits | b)
