"""Compile time and peak memory, against clang-15 and hipcc.

Both sides use LLVM 15, the same flags and the same number of jobs. hsacc's cache is on. Its folder holds
only what compiling an unrelated kernel left there, and returns to that state before each run, except in the
row that measures a hit.
"""

import itertools
import shutil
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from tests.bench.measure import (
    Command,
    Measurement,
    Settings,
    compare,
    execute_all,
    format_bytes,
    format_seconds,
    markdown_table,
    measure,
    progress,
)
from tests.support.piglit import execution_programs
from tests.support.project import ROOT, SetupError, sample
from tests.support.toolchains import DEBIAN_LINKER_FLAG, DEBIAN_PREFIX, toolchain_at

QUICK_SAMPLE = 20

OPENCL_FLAGS = ("-mcpu=gfx906", "-O3", "-mcode-object-version=4")
# All but the first two are hipcc's defaults, spelled out so that hsacc gets them too.
HIP_FLAGS = (
    *("--genco", "--offload-arch=gfx906", "-O3", "-std=c++11"),
    *("-mllvm", "-amdgpu-early-inline-all=true", "-mllvm", "-amdgpu-function-calls=false"),
)

UNRELATED_KERNELS = {
    ".cl": "kernel void unrelated(global int *out) { *out = 1; }\n",
    ".hip": "#include <hip/hip_runtime.h>\n__global__ void unrelated(int *out) { *out = 1; }\n",
}

SMALL_HIP_KERNEL = """#include <hip/hip_runtime.h>

extern "C" __global__ void saxpy(unsigned n, float a, const float *x, float *y) {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        y[i] = a * x[i] + y[i];
}
"""

# Each type with each first and second step makes 200 kernels, no two alike.
SMALL_KERNEL = """kernel void {name}(uint n, global const {type} *x, global {type} *y) {{
    size_t i = get_global_id(0);
    if (i >= n)
        return;
    {type} a = x[i], b = y[i];
    a = {first};
    y[i] = {second};
}}
"""
TYPES = ("float", "float2", "float4", "double", "int", "int4", "uint", "long")
FIRST_STEPS = ("a + b", "a * b", "a * a - b", "min(a, b)", "a / b")
SECOND_STEPS = ("a", "a * x[0] + b", "max(a, x[n - 1 - i])", "clamp(a, x[0], x[1])", "a > b ? a - b : b")


@dataclass(frozen=True)
class Unit:
    source: Path
    flags: tuple[str, ...]


@dataclass(frozen=True)
class Work:
    title: str
    units: list[Unit]
    peer: str
    peer_command: Command
    repeats: int
    cached: bool = False


@dataclass(frozen=True)
class Outcome:
    work: Work
    ours: Measurement
    theirs: Measurement
    preparation: Measurement


def write(settings: Settings, name: str, text: str) -> Path:
    path = settings.scratch / name
    path.write_text(text)
    return path


def output_of(settings: Settings, unit: Unit) -> Path:
    return settings.scratch / "out" / f"{unit.source.stem}.hsaco"


def clear_outputs(settings: Settings) -> None:
    shutil.rmtree(settings.scratch / "out", ignore_errors=True)
    (settings.scratch / "out").mkdir()


def one_by_one(settings: Settings, compiler: Command, units: Sequence[Unit]) -> list[Command]:
    return [[*compiler, *u.flags, str(u.source), "-o", str(output_of(settings, u))] for u in units]


def hsacc_commands(settings: Settings, units: Sequence[Unit]) -> list[Command]:
    """One process for each set of flags."""
    hsacc = [str(settings.hsacc), f"--toolchain={DEBIAN_PREFIX}"]
    if len(units) == 1:
        return one_by_one(settings, hsacc, units)
    groups: defaultdict[tuple[str, ...], list[str]] = defaultdict(list)
    for unit in units:
        groups[unit.flags].append(str(unit.source))
    each = ["--each", "-o", f"{settings.scratch}/out/", "-j", str(settings.jobs)]
    return [[*hsacc, *flags, *each, *sources] for flags, sources in groups.items()]


def timed(settings: Settings, units: Sequence[Unit], commands: Sequence[Command], jobs: int) -> Measurement:
    clear_outputs(settings)
    measurement = measure(commands, jobs)
    for unit in units:
        if not output_of(settings, unit).is_file():
            raise SetupError(f"{commands[0][0]} wrote nothing for '{unit.source}'")
    return measurement


def prepare_cache(settings: Settings, work: Work) -> Measurement:
    """Empties the cache folder, then lets hsacc prepare what it keeps for each toolchain."""
    shutil.rmtree(settings.scratch / "cache", ignore_errors=True)
    suffix = work.units[0].source.suffix
    source = write(settings, f"unrelated{suffix}", UNRELATED_KERNELS[suffix])
    unit = Unit(source, work.units[0].flags)
    return timed(settings, [unit], hsacc_commands(settings, [unit]), 1)


def without_peer_failures(settings: Settings, work: Work) -> Work:
    """Runs the peer once, which also warms the page cache, and drops what it cannot compile."""
    clear_outputs(settings)
    exits = execute_all(one_by_one(settings, work.peer_command, work.units), settings.jobs)
    units = [unit for unit, result in zip(work.units, exits) if result.status == 0]
    if not units:
        raise SetupError(f"{work.peer} compiles nothing:\n{exits[0].messages}")
    dropped = len(work.units) - len(units)
    title = f"{work.title} (less {dropped} that {work.peer} fails on)" if dropped else work.title
    return replace(work, title=title, units=units)


def race(settings: Settings, work: Work) -> Outcome:
    progress(work.title)
    work = without_peer_failures(settings, work)
    preparation = prepare_cache(settings, work)
    cache = settings.scratch / "cache"
    if work.cached:
        timed(settings, work.units, hsacc_commands(settings, work.units), 1)
    prepared = set(cache.rglob("*"))

    def ours() -> Measurement:
        for path in sorted(set(cache.rglob("*")) - prepared, reverse=True):
            if path.is_dir():
                path.rmdir()
            else:
                path.unlink()
        return timed(settings, work.units, hsacc_commands(settings, work.units), 1)

    def theirs() -> Measurement:
        return timed(settings, work.units, one_by_one(settings, work.peer_command, work.units), settings.jobs)

    our_result, their_result = compare([ours, theirs], settings.repeat_count(work.repeats))
    return Outcome(work, our_result, their_result, preparation)


def piglit_units() -> list[Unit]:
    programs = [p for p in execution_programs() if p.path.suffix == ".cl" and not p.build_options]
    return [Unit(program.source, (*OPENCL_FLAGS, *program.flags)) for program in programs]


def small_units(settings: Settings) -> list[Unit]:
    units = []
    for index, (kind, first, second) in enumerate(itertools.product(TYPES, FIRST_STEPS, SECOND_STEPS)):
        text = SMALL_KERNEL.format(name=f"small{index}", type=kind, first=first, second=second)
        units.append(Unit(write(settings, f"small{index}.cl", text), (*OPENCL_FLAGS, "-cl-std=CL1.2")))
    return units


def all_work(settings: Settings) -> list[Work]:
    count = QUICK_SAMPLE if settings.quick else None
    piglit = sample(piglit_units(), count)
    small = sample(small_units(settings), count)
    gemm = [Unit(ROOT / "kernels/gemm.cl", (*OPENCL_FLAGS, "-cl-std=CL1.2"))]
    hip = [Unit(write(settings, "saxpy.hip", SMALL_HIP_KERNEL), HIP_FLAGS)]
    clang = toolchain_at(DEBIAN_PREFIX).clang_command()
    return [
        Work(f"{len(piglit)} piglit programs, `--each`", piglit, "clang-15", clang, repeats=1),
        Work(f"{len(small)} small kernels, `--each`", small, "clang-15", clang, repeats=3),
        Work("one GEMM", gemm, "clang-15", clang, repeats=21),
        Work("one GEMM, from the cache", gemm, "clang-15", clang, repeats=21, cached=True),
        Work("one small HIP kernel", hip, "hipcc", ["hipcc", DEBIAN_LINKER_FLAG], repeats=11),
    ]


def row(title: str, peer: str, ours: str, theirs: str, ratio: float) -> list[str]:
    return [title, ours, f"{theirs} ({peer})", f"{ratio:.2f}x"]


def time_row(outcome: Outcome) -> list[str]:
    work, ours, theirs = outcome.work, outcome.ours.seconds, outcome.theirs.seconds
    return row(work.title, work.peer, format_seconds(ours), format_seconds(theirs), theirs / ours)


def memory_row(outcomes: Sequence[Outcome]) -> list[str]:
    """Shows the work on which hsacc compares worst."""
    worst = min(outcomes, key=lambda outcome: outcome.theirs.peak_bytes / outcome.ours.peak_bytes)
    ours, theirs = worst.ours.peak_bytes, worst.theirs.peak_bytes
    title = "a worker's peak memory, worst case"
    return row(title, worst.work.peer, format_bytes(ours), format_bytes(theirs), theirs / ours)


def detail_row(outcome: Outcome) -> list[str]:
    peaks = [format_bytes(side.peak_bytes) for side in (outcome.ours, outcome.theirs)]
    return [outcome.work.title, *peaks, format_seconds(outcome.preparation.seconds)]


def run(settings: Settings) -> str:
    outcomes = [race(settings, work) for work in all_work(settings)]
    headline = [*map(time_row, outcomes), memory_row(outcomes)]
    details = [detail_row(outcome) for outcome in outcomes]
    return "\n\n".join(
        [
            f"gfx906, -O3, LLVM 15, {settings.jobs} jobs on each side; medians of alternating runs.",
            markdown_table(["work", "hsacc", "peer", "peer / hsacc"], headline),
            "Peak memory is the resident set of the largest process. The last column is hsacc's first "
            "compile\nwith an empty cache folder, of a one-line kernel; the times above leave it out.",
            markdown_table(["work", "hsacc's peak", "peer's peak", "first compile"], details),
        ]
    )
