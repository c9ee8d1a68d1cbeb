"""Template-heavy HIP against hipcc on the same LLVM: Debian 12's, and that of rocm-7.0.

rocm-7.0 has no hipcc, so the peer is that of the Debian suite which it is made from. './dev bench' installs it in a
folder of its own and runs this again in there, where the system's comgr is the one that rocm-7.0 holds.
"""

import itertools
import os
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from tests.bench.measure import (
    Command,
    Measurement,
    Settings,
    compare,
    format_bytes,
    format_seconds,
    markdown_table,
    measure,
    progress,
)
from tests.support.project import SetupError
from tests.support.toolchains import DEBIAN_LINKER_FLAG

HEADERS = "#include <hip/hip_runtime.h>\n#include <rocprim/rocprim.hpp>\n"
SMALL = """
__global__ void sum(int *values) {
    using Reduce = rocprim::block_reduce<int, 256>;
    __shared__ Reduce::storage_type storage;
    Reduce().reduce(values[threadIdx.x] + DEVICE_EDIT, values[threadIdx.x], storage);
}
"""
MANY = """
template <class T> hipError_t sort_scan_reduce(void *scratch, size_t &size, T *in, T *out, size_t count) {
    hipError_t status = rocprim::radix_sort_keys(scratch, size, in, out, count);
    if (status == hipSuccess)
        status = rocprim::inclusive_scan(scratch, size, in, out, count, rocprim::plus<T>());
    if (status == hipSuccess)
        status = rocprim::reduce(scratch, size, in, out, count + HOST_EDIT, rocprim::maximum<T>());
    return status;
}
template hipError_t sort_scan_reduce(void *, size_t &, int *, int *, size_t);
template hipError_t sort_scan_reduce(void *, size_t &, float *, float *, size_t);
"""
GROWING = """
template <int N> __global__ void step(float *p) {
    float x = p[threadIdx.x];
#pragma unroll
    for (int i = 0; i < 8; i++)
        x = x * p[i + N] + __shfl_xor(x, i);
    p[threadIdx.x] = x;
}
"""
FLAGS = ("--offload-arch=gfx906", "-O3", "-std=c++17")
# Debian 12's hipcc adds these, so hsacc gets them too.
OLD_HIPCC_FLAGS = ("-mllvm", "-amdgpu-early-inline-all=true", "-mllvm", "-amdgpu-function-calls=false")


@dataclass(frozen=True)
class Row:
    title: str
    text: str
    flags: tuple[str, ...] = ()  # hsacc's
    edit: str = ""  # the name that stands for a new number in each run; without one, each run is cold
    wrapped: bool = False


ROWS = (
    Row("a small kernel that includes rocPRIM, after an edit", HEADERS + SMALL, edit="DEVICE_EDIT"),
    Row("rocPRIM's sort, scan and reduce, split, cold", HEADERS + SMALL + MANY, ("--split-kernels",)),
    Row("the same, after an edit to one kernel", HEADERS + SMALL + MANY, ("--split-kernels",), "DEVICE_EDIT"),
    Row("the same through `wrap`, after an edit to host code", HEADERS + SMALL + MANY, edit="HOST_EDIT", wrapped=True),
    Row("the same, cold, with no splitting or shortcut", HEADERS + SMALL + MANY, ("--no-shortcuts",)),
)


class Bench:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.is_old = Path("/usr/lib/llvm-15/bin/clang").exists()
        self.source = settings.scratch / "heavy.hip"
        self.cache = settings.scratch / "cache"
        self.edits = itertools.count(1)

    def hipcc(self, mode: str) -> Command:
        linker = [DEBIAN_LINKER_FLAG] * self.is_old
        return ["hipcc", *linker, *FLAGS, mode, str(self.source), "-o", f"{self.source}.out"]

    def hsacc(self, row: Row) -> Command:
        start = [str(self.settings.hsacc), "--toolchain=/usr", f"-j{self.settings.jobs}"]
        if row.wrapped:
            return [*start, "wrap", *self.hipcc("-c")]
        flags = [*FLAGS, *OLD_HIPCC_FLAGS * self.is_old, *row.flags]
        return [*start, *flags, "--genco", str(self.source), "-o", f"{self.source}.out"]

    def build(self, row: Row, command: Command) -> Measurement:
        text = row.text.replace(row.edit, str(next(self.edits))) if row.edit else row.text
        self.source.write_text(text.replace("DEVICE_EDIT", "0").replace("HOST_EDIT", "0"))
        return measure([command])

    def prepare(self, row: Row) -> Callable[[], Measurement]:
        """Returns one run of hsacc. A cold one finds only what an unrelated kernel has left in the cache."""
        shutil.rmtree(self.cache, ignore_errors=True)
        self.build(Row("", "#include <hip/hip_runtime.h>\n__global__ void unrelated() {}\n"), self.hsacc(row))
        prepared = set(self.cache.rglob("*"))

        def run_once() -> Measurement:
            for path in set(self.cache.rglob("*")) - prepared if not row.edit else ():
                if path.is_file():
                    path.unlink()
            return self.build(row, self.hsacc(row))

        return run_once

    def race(self, row: Row) -> list[str]:
        progress(row.title)
        ours = self.prepare(row)
        first_edit = [ours(), ours()][1].seconds if row.edit else None
        if row.wrapped and not (self.cache / "wrap/built.count").exists():
            raise SetupError("hsacc wrap ran hipcc unchanged; -v says why")
        peer = self.hipcc("-c" if row.wrapped else "--genco")
        our, their = compare([ours, lambda: self.build(row, peer)], self.settings.repeat_count(3))
        times = [format_seconds(our.seconds), format_seconds(their.seconds), f"{their.seconds / our.seconds:.2f}x"]
        peaks = f"{format_bytes(our.peak_bytes)} / {format_bytes(their.peak_bytes)}"
        return [row.title, *times, peaks, format_seconds(first_edit) if first_edit else ""]

    def growth(self) -> str:
        progress("ten times the kernels")
        seconds = []
        counts = (20, 200) if self.settings.quick else (100, 1000)
        for count in counts:
            uses = "".join(f"template __global__ void step<{n}>(float *);\n" for n in range(count))
            row = Row("", "#include <hip/hip_runtime.h>\n" + GROWING + uses, ("--split-kernels",))
            seconds.append(self.prepare(row)().seconds)
        return (
            f"Split and cold, {counts[0]:,} small kernels take {format_seconds(seconds[0])} and {counts[1]:,} take "
            f"{format_seconds(seconds[1])}: {seconds[1] / seconds[0]:.1f}x."
        )


def run(settings: Settings) -> str:
    bench = Bench(settings)
    header = ["work", "hsacc", "hipcc", "hipcc / hsacc", "peak memory, hsacc / hipcc", "first edit"]
    rows = [bench.race(row) for row in ROWS]
    toolchain = os.environ.get("HSACC_BENCH_PLACE", "Debian 12")
    return "\n\n".join(
        [
            f"{toolchain}, gfx906, -O3, {settings.jobs} jobs; medians of alternating runs. The first edit also "
            "precompiles the preamble.",
            markdown_table(header, rows),
            bench.growth(),
        ]
    )
