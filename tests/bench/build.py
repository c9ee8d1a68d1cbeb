"""`hsacc build` against Ninja with clang-15, and how it grows with the number of variants.

Both sides use LLVM 15, the same flags and the same number of jobs, and both track headers. A cold build has
no output folder, and hsacc's cache, which is on, holds only what an unrelated kernel left there.
"""

import itertools
import json
import resource
import shlex
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path

from tests.bench.compile import OPENCL_FLAGS, UNRELATED_KERNELS, row, write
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
from tests.support.toolchains import DEBIAN_PREFIX, toolchain_at

Matrix = Mapping[str, Sequence[int]]

FLAGS = (*OPENCL_FLAGS, "-cl-std=CL1.2")

# A group computes GROUP * ROWS rows and GROUP columns of C, through tiles in local memory.
GEMM = """kernel __attribute__((reqd_work_group_size(GROUP, GROUP, 1)))
void gemm(int n, float alpha, float beta, global const float *a, global const float *b, global float *c) {
    local float tile_a[GROUP * ROWS][DEPTH + PAD], tile_b[DEPTH][GROUP + PAD];
    int x = get_local_id(0), y = get_local_id(1);
    int column = get_global_id(0), top = get_group_id(1) * GROUP * ROWS + y;
    float sum[ROWS] = {0};
    for (int start = 0; start < n; start += DEPTH) {
        for (int k = x; k < DEPTH; k += GROUP)
            for (int r = 0; r < ROWS; r++)
                tile_a[y + r * GROUP][k] = a[(top + r * GROUP) * n + start + k];
        for (int k = y; k < DEPTH; k += GROUP)
            tile_b[k][x] = TRANSPOSED ? b[column * n + start + k] : b[(start + k) * n + column];
        barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll UNROLL
        for (int k = 0; k < DEPTH; k++)
            for (int r = 0; r < ROWS; r++)
                sum[r] = mad(tile_a[y + r * GROUP][k], tile_b[k][x], sum[r]);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    for (int r = 0; r < ROWS; r++) {
        global float *out = &c[(top + r * GROUP) * n + column];
        *out = alpha * sum[r] + beta * *out;
    }
}
"""
GEMM_MATRIX: Matrix = {
    "GROUP": (8, 16),
    "ROWS": (1, 2, 3, 4, 6),
    "DEPTH": (8, 16, 32, 48, 64),
    "UNROLL": (1, 2, 4, 8, 16),
    "PAD": (0, 1),
    "TRANSPOSED": (0, 1),
}
QUICK_MATRIX: Matrix = {**GEMM_MATRIX, "GROUP": (16,), "DEPTH": (32,), "PAD": (1,)}

# So little work for the compiler that the cost of managing jobs shows.
TINY = "kernel void tiny(global int *out) { *out = HIGH * 100 + LOW; }\n"


def hsacc_command(settings: Settings, source: Path, matrix: Matrix) -> Command:
    kernel = {"name": source.stem, "sources": [source.name], "matrix": {k: [*v] for k, v in matrix.items()}}
    manifest = write(settings, "hsacc.json", json.dumps({"version": 1, "kernels": [kernel]}))
    toolchain = f"--toolchain={DEBIAN_PREFIX}"
    return [str(settings.hsacc), "build", str(manifest), toolchain, *FLAGS, f"-j{settings.jobs}"]


def ninja_command(settings: Settings, source: Path, matrix: Matrix) -> Command:
    clang = shlex.join([*toolchain_at(DEBIAN_PREFIX).clang_command(), *FLAGS])
    lines = ["rule cl", f"  command = {clang} $macros -MD -MF $out.d $in -o $out"]
    lines += ["  depfile = $out.d", "  deps = gcc"]
    for index, values in enumerate(itertools.product(*matrix.values())):
        macros = " ".join(f"-D{name}={value}" for name, value in zip(matrix, values))
        lines += [f"build ninja/{index}.hsaco: cl {source.name}", f"  macros = {macros}"]
    write(settings, "build.ninja", "\n".join([*lines, ""]))
    return ["ninja", "-C", str(settings.scratch), f"-j{settings.jobs}"]


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def build_cold(settings: Settings, command: Command, folder: str, count: int) -> tuple[Measurement, float]:
    """Also gives the processor time."""
    for name in (folder, "cache"):
        shutil.rmtree(settings.scratch / name, ignore_errors=True)
    unrelated = write(settings, "unrelated.cl", UNRELATED_KERNELS[".cl"])
    hsacc = [str(settings.hsacc), f"--toolchain={DEBIAN_PREFIX}", *FLAGS]
    measure([[*hsacc, str(unrelated), "-o", f"{unrelated}.hsaco"]])
    before = processor_seconds()
    measurement = measure([command])
    made = len(list((settings.scratch / folder).glob("*.hsaco")))
    if made != count:
        raise SetupError(f"{command[0]} wrote {made} of {count} outputs")
    return measurement, processor_seconds() - before


def time_row(title: str, ours: float, theirs: float) -> list[str]:
    return row(title, "Ninja", format_seconds(ours), format_seconds(theirs), theirs / ours)


def race_ninja(settings: Settings) -> str:
    matrix = QUICK_MATRIX if settings.quick else GEMM_MATRIX
    count = len(list(itertools.product(*matrix.values())))
    progress(f"{count} GEMM variants")
    source = write(settings, "gemm.cl", GEMM)
    hsacc, ninja = hsacc_command(settings, source, matrix), ninja_command(settings, source, matrix)
    theirs, their_processor = build_cold(settings, ninja, "ninja", count)
    ours, our_processor = build_cold(settings, hsacc, "out", count)
    again = compare([lambda: measure([hsacc]), lambda: measure([ninja])], settings.repeat_count(21))
    rows = [
        time_row(f"{count:,} GEMM variants, cold", ours.seconds, theirs.seconds),
        time_row("the same, in processor time", our_processor, their_processor),
        time_row("again, with no change", again[0].seconds, again[1].seconds),
    ]
    return markdown_table(["work", "hsacc", "peer", "peer / hsacc"], rows)


def growth_figures(settings: Settings, count: int) -> list[float]:
    progress(f"{count} tiny variants")
    matrix = {"HIGH": range(count // 100), "LOW": range(100)}
    command = hsacc_command(settings, write(settings, "tiny.cl", TINY), matrix)
    cold, processor = build_cold(settings, command, "out", count)
    (again,) = compare([lambda: measure([command])], settings.repeat_count(9))
    return [cold.seconds, processor, again.seconds, cold.peak_bytes, again.peak_bytes]


def growth(settings: Settings) -> str:
    few, many = (100, 1000) if settings.quick else (1000, 10000)
    titles = ("cold", "cold, processor time", "no change", "cold, peak memory", "no change, peak memory")
    rows = []
    for title, small, large in zip(titles, growth_figures(settings, few), growth_figures(settings, many)):
        shown = [format_bytes(int(x)) if "memory" in title else format_seconds(x) for x in (small, large)]
        rows.append([title, *shown, f"{large / small:.1f}x"])
    return markdown_table(["tiny kernel", f"{few:,} variants", f"{many:,} variants", "growth"], rows)


def run(settings: Settings) -> str:
    method = f"gfx906, -O3, LLVM 15, {settings.jobs} jobs on each side. Cold builds run once."
    return "\n\n".join([method, race_ninja(settings), growth(settings)])
