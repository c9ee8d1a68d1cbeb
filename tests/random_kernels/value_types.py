"""OpenCL's scalar and vector types, and how Python holds their values."""

import struct
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

# An int within its type's range, or a float that its type holds exactly. The type at hand says which.
Number = Any
# For each element of a vector, its number in each work-item.
Value = list[list[Number]]

INTEGER_NAMES = {8: "char", 16: "short", 32: "int", 64: "long"}
# By size in bits: the name, the significand's digits, and the letter for `struct`.
FLOAT_FORMATS = {16: ("half", 11, "e"), 32: ("float", 24, "f"), 64: ("double", 53, "d")}


@dataclass(frozen=True)
class Type:
    bits: int
    is_float: bool = False
    is_signed: bool = True
    width: int = 1

    def __str__(self) -> str:
        name = FLOAT_FORMATS[self.bits][0] if self.is_float else INTEGER_NAMES[self.bits]
        return f"{'' if self.is_signed else 'u'}{name}{self.width if self.width > 1 else ''}"

    @property
    def element(self) -> "Type":
        return replace(self, width=1)

    @property
    def unsigned(self) -> "Type":
        return replace(self, is_float=False, is_signed=False)

    @property
    def signed(self) -> "Type":
        return replace(self, is_float=False, is_signed=True)

    @cached_property
    def mask(self) -> int:
        return (1 << self.bits) - 1

    @cached_property
    def least(self) -> int:
        return -(1 << self.bits - 1) if self.is_signed else 0

    @cached_property
    def most(self) -> int:
        return self.least + self.mask

    @cached_property
    def digits(self) -> int:
        return FLOAT_FORMATS[self.bits][1]

    @cached_property
    def top_exponent(self) -> int:
        return (1 << self.bits - self.digits - 1) - 1

    @cached_property
    def packing(self) -> struct.Struct:
        return struct.Struct("<" + FLOAT_FORMATS[self.bits][2])

    def wrap(self, number: int) -> int:
        return (number - self.least & self.mask) + self.least

    def saturate(self, number: int) -> int:
        return min(max(number, self.least), self.most)

    def to_bits(self, number: Number) -> int:
        return int.from_bytes(self.packing.pack(number), "little") if self.is_float else int(number & self.mask)

    def from_bits(self, bits: int) -> Number:
        if self.is_float:
            return self.packing.unpack((bits & self.mask).to_bytes(self.bits // 8, "little"))[0]
        return self.wrap(bits)


INT = Type(32)
UINT = INT.unsigned
SCALARS = [
    *(Type(bits, is_signed=is_signed) for bits in INTEGER_NAMES for is_signed in (True, False)),
    *(Type(bits, is_float=True) for bits in FLOAT_FORMATS),
]
TYPES = [replace(scalar, width=width) for scalar in SCALARS for width in (1, 2, 4) if scalar.bits * width <= 128]
