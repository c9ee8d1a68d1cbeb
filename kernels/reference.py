#!/usr/bin/env python3
"""Writes the inputs of the kernels' tests into data/, and the results that the host computes for them.

Inputs are small multiples of 1/64, so that sums and products are exact in float, in any order. Only softmax
needs a tolerance.
"""

import argparse
import itertools
import math
import random
import struct
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

DATA = Path(__file__).resolve().parent / "data"
NUMPY_TYPES = {"e": "<f2", "f": "<f4", "i": "<i4", "I": "<u4", "H": "<u2"}
NPY_MAGIC = b"\x93NUMPY\x01\x00"

Values = Sequence[float]


@dataclass(frozen=True)
class Array:
    name: str
    code: str  # the element type, as the struct module spells it
    values: Values

    def npy(self) -> bytes:
        """The arrays are flat, since tests read one file in several shapes."""
        count = len(self.values)
        header = str({"descr": NUMPY_TYPES[self.code], "fortran_order": False, "shape": (count,)})
        header += " " * (-(len(NPY_MAGIC) + 2 + len(header) + 1) % 64) + "\n"
        data = struct.pack(f"<{count}{self.code}", *self.values)
        return NPY_MAGIC + struct.pack("<H", len(header)) + header.encode() + data


@dataclass(frozen=True)
class Gemm:
    m: int
    n: int
    k: int

    def __call__(self, layout: str, alpha: float, a: Values, b: Values, beta: float, c: Values) -> Values:
        """`layout` has a letter each for A and B: "t" if it is stored transposed, else "n"."""
        a_rows = columns_of(a, self.m) if layout[0] == "t" else rows_of(a, self.k)
        b_columns = rows_of(b, self.k) if layout[1] == "t" else columns_of(b, self.n)
        products = [sum(x * y for x, y in zip(row, column)) for row in a_rows for column in b_columns]
        return [alpha * product + beta * old for product, old in zip(products, c, strict=True)]


def rows_of(matrix: Values, width: int) -> list[Values]:
    return [matrix[start : start + width] for start in range(0, len(matrix), width)]


def columns_of(matrix: Values, width: int) -> list[Values]:
    return [matrix[column::width] for column in range(width)]


def joined(parts: Sequence[Values]) -> Values:
    return [value for part in parts for value in part]


def integers(seed: str, count: int, low: int, high: int) -> list[int]:
    # Of the generator's methods, only random() gives the same sequence in every version of Python.
    generator = random.Random(seed)
    return [low + int(generator.random() * (high - low)) for _ in range(count)]


def fractions(seed: str, count: int, low: int = -2, high: int = 2) -> Values:
    return [value / 64 for value in integers(seed, count, low * 64, high * 64)]


def gemm() -> Iterator[Array]:
    product = Gemm(m=19, n=35, k=37)
    a, b, c = fractions("a", 19 * 37), fractions("b", 37 * 35), fractions("c", 19 * 35)
    yield from (Array("gemm_a", "f", a), Array("gemm_b", "f", b), Array("gemm_c", "f", c))
    yield from (Array("gemm_a_half", "e", a), Array("gemm_b_half", "e", b))
    for layout, alpha, beta in (("nn", 1.5, -0.75), ("tn", -2, 1), ("nt", 0.5, 3), ("tt", 1.25, 0)):
        yield Array(f"gemm_{layout}", "f", product(layout, alpha, a, b, beta, c))
    yield Array("gemm_scaled", "f", [-0.75 * value for value in c])


def gemm_batched() -> Iterator[Array]:
    product = Gemm(m=18, n=17, k=33)
    sizes = {"a": 18 * 33, "b": 33 * 17, "c": 18 * 17}
    a, b, c = ([fractions(f"{name}{i}", size) for i in range(3)] for name, size in sizes.items())
    for name, batch in zip(sizes, (a, b, c)):
        yield Array(f"batched_{name}", "f", joined(batch))
    for layout, beta in (("nn", 1), ("tn", -0.75), ("nt", 0), ("tt", 2.5)):
        results = [product(layout, 1.5, a[i], b[i], beta, c[i]) for i in range(3)]
        yield Array(f"batched_{layout}", "f", joined(results))
    yield Array("batched_scaled", "f", [-0.75 * value for value in joined(c)])
    yield Array("batched_one_b", "f", joined([product("nn", 1.5, a[i], b[0], 2, c[i]) for i in range(3)]))


def reduce_and_scan() -> Iterator[Array]:
    values = integers("integers", 2100, -1_000_000, 1_000_000)
    yield Array("integers", "i", values)
    yield Array("reduce_sum", "i", [sum(values)])
    groups = [list(itertools.accumulate(group)) for group in rows_of(values, 1024)]
    totals = [group[-1] for group in groups]
    yield Array("scan_groups", "i", joined(groups))
    yield Array("scan_totals", "i", totals)
    yield Array("scan_offsets", "i", list(itertools.accumulate(totals)))
    yield Array("scan_whole", "i", list(itertools.accumulate(values)))


def bfloat16_bits(value: float) -> int:
    """The upper half of a float, rounded to the nearest, and on a tie to even."""
    bits: int = struct.unpack("<I", struct.pack("<f", value))[0]
    return round(bits / 0x10000)


def bfloat16() -> Iterator[Array]:
    values = fractions("bfloat16", 900, -1, 2)  # these need no more than its eight bits
    yield Array("bf16_in", "H", [bfloat16_bits(value) for value in values])
    for width in (300, 50):
        rows = rows_of(values, width)
        yield Array(f"bf16_sum_{width}", "f", [sum(row) for row in rows])
        yield Array(f"bf16_scan_{width}", "H", [bfloat16_bits(x) for row in rows for x in itertools.accumulate(row)])


def histogram() -> Iterator[Array]:
    values = [*fractions("histogram", 995, -12, 30), -10, 27.5, math.nan, math.inf, -math.inf]
    yield Array("histogram_in", "f", values)
    for bins, low, width in ((300, -10, 0.125), (7, 1.5, 4)):
        edges = [low + index * width for index in range(bins + 1)]
        counts = [sum(start <= value < end for value in values) for start, end in itertools.pairwise(edges)]
        yield Array(f"histogram_{bins}", "I", counts)


def transpose() -> Iterator[Array]:
    matrix = [index + 0.5 for index in range(21 * 37)]
    yield Array("transpose_in", "f", matrix)
    yield Array("transpose_out", "f", joined(columns_of(matrix, 37)))


def softmax_of(row: Values) -> Values:
    highest = max(row)
    powers = [math.exp(value - highest) for value in row]
    total = math.fsum(powers)
    return [power / total for power in powers]


def softmax() -> Iterator[Array]:
    rows = [
        fractions("narrow", 300),
        fractions("wide", 300, -35, 35),
        fractions("exp would overflow", 300, 1000, 1010),
        [-math.inf if i % 3 else x for i, x in enumerate(fractions("masked", 300, -510, -500))],
        # One value stands so far above the rest that any other maximum overflows.
        *([200.1 if i == peak else x for i, x in enumerate(fractions("peak", 300))] for peak in (0, 127, 298)),
    ]
    yield Array("softmax_in", "f", joined(rows))
    for width in (300, 50):
        yield Array(f"softmax_{width}", "f", joined([softmax_of(row) for row in rows_of(joined(rows), width)]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; fail if data/ is out of date")
    check = parser.parse_args().check
    makers = (gemm, gemm_batched, reduce_and_scan, bfloat16, histogram, transpose, softmax)
    wanted = {DATA / f"{array.name}.npy": array.npy() for maker in makers for array in maker()}
    found = {path: path.read_bytes() for path in DATA.glob("*.npy")}
    stale = sorted(path for path in wanted | found if wanted.get(path) != found.get(path))
    if check and stale:
        sys.exit(f"out of date: {', '.join(path.name for path in stale)}; run kernels/reference.py")
    for path in stale:
        if path in wanted:
            path.write_bytes(wanted[path])
        else:
            path.unlink()


if __name__ == "__main__":
    main()
