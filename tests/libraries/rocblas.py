"""rocBLAS's tests are records in a data file, of which there are too many to list. A sample gets a file of its own."""

import functools
import struct
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from tests.libraries import googletest
from tests.libraries.suite import Batch, Draw, Suite
from tests.support.project import SetupError

PROGRAM = "/usr/libexec/rocm/librocblas4-tests/rocblas-test"
DATA = Path("/usr/share/librocblas4-tests/data/rocblas_gtest.data")
ALL_TARGETS = ("gfx803", "gfx900", "gfx906", "gfx908", "gfx90a", "gfx1010", "gfx1030", "gfx1100", "gfx1101", "gfx1102")

# Of rocBLAS 6.4: the function, the category, M, N, K, the batch count and the type of A.
RECORD = struct.Struct("<64s64x64s152x3q64xq32xi100x")
HEADER_SIZE = RECORD.size + 16
FLOAT_32 = 151
MOST_PRODUCTS = 1 << 24


class Record(NamedTuple):
    offset: int
    is_single: bool


@functools.cache
def quick_records() -> dict[bytes, list[Record]]:
    """By function, the records that rocBLAS runs before a commit and that have a problem of modest size."""
    records = defaultdict(list)
    with DATA.open("rb") as data:
        if not data.read(HEADER_SIZE).endswith(b"ROCblas\0"):
            raise SetupError(f"the records of '{DATA}' are not those of rocBLAS 6.4")
        for index, packed in enumerate(iter(lambda: data.read(RECORD.size), b"")):
            function, category, m, n, k, batches, a_type = RECORD.unpack(packed)
            function = function.rstrip(b"\0")
            if (category.rstrip(b"\0") in (b"quick", b"pre_checkin") and not function.endswith(b"_bad_arg")
                    and min(m, n, k, batches) > 0 and m * n * k * batches <= MOST_PRODUCTS):
                records[function].append(Record(HEADER_SIZE + index * RECORD.size, a_type == FLOAT_32))
    return records


def batch_of(draw: Draw, choose: Callable[[], Record]) -> list[Batch]:
    sample = draw.folder / "sample.data"
    with DATA.open("rb") as data, sample.open("wb") as out:
        out.write(data.read(HEADER_SIZE))
        for offset in sorted({choose().offset for _ in range(2 * draw.count)}):
            data.seek(offset)
            out.write(data.read(RECORD.size))
    program = Batch("rocblas-test", [PROGRAM, "--data", str(sample)],
                    environment={"GTEST_LISTENER": "PASS_LINE_IN_LOG", "OMP_NUM_THREADS": "1"})
    return [replace(program, cases=draw.pick(googletest.list_cases(draw, program)))]


def draw_any(draw: Draw) -> list[Batch]:
    """Each function is as likely as any other, but for the GEMMs, which make up a third."""
    functions = list(quick_records().values())
    gemms = [records for name, records in quick_records().items() if name.startswith(b"gemm")]
    return batch_of(draw, lambda: draw.random.choice(draw.random.choice(draw.random.choice([functions] * 2 + [gemms]))))


def draw_sgemm(draw: Draw) -> list[Batch]:
    records = [record for record in quick_records()[b"gemm"] if record.is_single]
    return batch_of(draw, lambda: draw.random.choice(records))


SUITES = [
    Suite("rocblas", 1900, draw_any, googletest.select, googletest.read),
    Suite("sgemm", 60, draw_sgemm, googletest.select, googletest.read, ALL_TARGETS),
]
