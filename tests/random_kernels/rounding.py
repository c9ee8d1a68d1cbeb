"""IEEE 754's correctly rounded operations, from integer arithmetic and the host's doubles."""

import math

from tests.random_kernels.value_types import Number, Type

MODES = ("rte", "rtz", "rtp", "rtn")


def shift_right(number: int, count: int, mode: str) -> int:
    if count <= 0:
        return number << -count
    below, rest = divmod(number, 1 << count)
    if mode == "rte":
        return below + (2 * rest + (below & 1) > 1 << count)
    return below + (rest != 0 and (mode == "rtp" or (mode == "rtz" and number < 0)))


def split(number: Number) -> tuple[int, int]:
    """A finite number as significand * 2**exponent."""
    numerator, denominator = number.as_integer_ratio()
    return numerator, 1 - denominator.bit_length()


def round_scaled(to: Type, significand: int, exponent: int, mode: str = "rte") -> float:
    """significand * 2**exponent as a float of that type."""
    sign = -1.0 if significand < 0 else 1.0
    last_digit = max(significand.bit_length() + exponent, 2 - to.top_exponent) - to.digits
    kept = abs(shift_right(significand, last_digit - exponent, mode))
    if kept.bit_length() + last_digit <= to.top_exponent + 1:
        return sign * math.ldexp(kept, last_digit)
    if mode in ("rte", "rtp" if sign > 0 else "rtn"):
        return sign * math.inf
    return sign * math.ldexp((1 << to.digits) - 1, to.top_exponent + 1 - to.digits)


def nearest(to: Type, number: float) -> float:
    """Rounding a double's sum, product, quotient or root again is harmless: it has over twice a float's digits."""
    try:
        return float(to.packing.unpack(to.packing.pack(number))[0])
    except OverflowError:
        return math.copysign(math.inf, number)


def to_float(to: Type, number: Number, mode: str, scale: int = 0) -> float:
    if number == 0 or not math.isfinite(number):
        return float(number)
    significand, exponent = split(number)
    return round_scaled(to, significand, exponent + scale, mode)


def to_integer(number: float, mode: str) -> int:
    significand, exponent = split(number)
    return shift_right(significand, -exponent, mode)


def to_saturated(to: Type, number: float, mode: str) -> int:
    if math.isfinite(number):
        return to.saturate(to_integer(number, mode))
    return 0 if math.isnan(number) else to.most if number > 0 else to.least


def to_whole(number: float, mode: str) -> float:
    return math.copysign(to_integer(number, mode), number) if math.isfinite(number) else number


def round_away(number: float) -> float:
    if abs(number - to_whole(number, "rtz")) == 0.5:
        return number + math.copysign(0.5, number)
    return to_whole(number, "rte")


def divide(to: Type, a: float, b: float) -> float:
    return nearest(to, a / b) if b else a * math.copysign(math.inf, b)


def square_root(to: Type, number: float) -> float:
    return math.nan if number < 0 else nearest(to, math.sqrt(number))


def fused_multiply_add(to: Type, a: float, b: float, c: float) -> float:
    if not (a and b and math.isfinite(a) and math.isfinite(b)):
        return a * b + c
    if not math.isfinite(c):
        return c
    (first, first_exponent), (second, second_exponent), (addend, addend_exponent) = split(a), split(b), split(c)
    product_exponent = first_exponent + second_exponent
    exponent = min(product_exponent, addend_exponent)
    total = (first * second << product_exponent - exponent) + (addend << addend_exponent - exponent)
    return round_scaled(to, total, exponent) if total else 0.0
