"""Random numbers for inputs and constants, weighted towards the edges of types and of the encodings."""

import math
from random import Random

from tests.random_kernels.rounding import nearest
from tests.random_kernels.value_types import FLOAT_FORMATS, Number, Type

# An instruction holds these, and the integers from -16 to 64, without a literal.
INLINE_FLOATS = (0.5, -0.5, 1.0, -1.0, 2.0, -2.0, 4.0, -4.0, 1 / (2 * math.pi))


def inline_bits(random: Random, t: Type) -> int:
    """An inline constant of any type, or its upper bits, as the bits of this one."""
    if random.random() < 0.5:
        return random.randint(-16, 64)
    owner = Type(random.choice(list(FLOAT_FORMATS)), is_float=True)
    return owner.to_bits(random.choice(INLINE_FLOATS)) >> max(owner.bits - t.bits, 0)


def integer(random: Random, t: Type) -> int:
    kind = random.random()
    if kind < 0.5:
        return t.wrap(random.getrandbits(t.bits))
    if kind < 0.7:
        return t.wrap(random.getrandbits(random.randint(1, t.bits)) * random.choice((1, -1)))
    if kind < 0.85:
        return random.randint(0, 8)
    return t.wrap((1 << random.randint(0, t.bits)) * random.choice((1, -1)) + random.randint(-1, 1))


def real(random: Random, t: Type) -> float:
    kind, sign = random.random(), random.choice((1.0, -1.0))
    if kind < 0.5:
        return nearest(t, sign * math.ldexp(1 + random.random(), random.randint(-4, 6)))
    if kind < 0.65:
        return sign * random.randint(0, 600) / 2
    if kind < 0.75:
        # Beside the limits of the integer types.
        power = t.to_bits(nearest(t, 2.0 ** min(random.choice((7, 8, 15, 16, 24, 31, 32, 63, 64)), t.top_exponent)))
        return sign * float(t.from_bits(power + random.randint(-1, 1)))
    infinity = t.to_bits(math.inf)
    if kind < 0.92:
        return sign * float(t.from_bits(random.randrange(infinity)))
    denormal = random.getrandbits(t.digits - 1)
    return sign * float(t.from_bits(random.choice((0, 0, 1, denormal, infinity - 1, infinity, t.mask >> 1))))


def input_number(random: Random, t: Type) -> Number:
    return real(random, t) if t.is_float else integer(random, t)


def constant_number(random: Random, t: Type) -> Number:
    kind = random.random()
    if kind < 0.3:
        return input_number(random, t)
    if t.is_float:
        if kind < 0.9:
            return nearest(t, random.choice((*INLINE_FLOATS, 0.0, -0.0)))
        return t.from_bits(random.randint(1, 64))
    if kind < 0.7:
        return t.wrap(inline_bits(random, t))
    # Whole bytes, to shift by and to mask with.
    return t.wrap(random.choice((8, 16, 24, 0xFF, 0xFF00, 0xFFFF, 0xFF00FF, 0xFFFFFF, 0xFFFF0000, 0xFFFFFFFF)))
