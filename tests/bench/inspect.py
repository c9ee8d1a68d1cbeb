"""Listing a 1 GB plain fat binary, against the tools that can list one."""

import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from tests.bench.measure import Command, Settings, compare, execute, markdown_table, measure, progress
from tests.support.project import ROOT

TARGETS = ("gfx803", "gfx906", "gfx90a", "gfx1030")
BUNDLES_IN_LIBRARY = 256
HEAP_LIMITS_MIB = (1, 2, 4, 8, 16, 32, 64)


def make_bundle(settings: Settings, name: str, size: int) -> Path:
    """GEMM for each target, padded so that the bundle has about `size` bytes."""
    parts = [settings.scratch / f"gemm.{target}.hsaco" for target in TARGETS]
    source = str(ROOT / "kernels/gemm.cl")
    measure([[str(settings.hsacc), f"-mcpu={','.join(TARGETS)}", source, "-o", f"{settings.scratch}/"]])
    for part in parts:
        os.truncate(part, size // len(parts))
    bundle = settings.scratch / name
    measure([[str(settings.hsacc), "bundle", *map(str, parts), "-o", str(bundle)]])
    return bundle


def make_library(settings: Settings, size: int) -> Path:
    """A shared library with a bundle for each of its translation units, as hipcc would link it."""
    bundle = make_bundle(settings, "unit.hipfb", size // BUNDLES_IN_LIBRARY)
    source = settings.scratch / "library.s"
    source.write_text(
        '.section .note.GNU-stack,""\n.section .hip_fatbin,"a"\n'
        f'.rept {BUNDLES_IN_LIBRARY}\n.balign 4096\n.incbin "{bundle.name}"\n.endr\n'
    )
    library = settings.scratch / "library.so"
    measure([["gcc", "-shared", "-pipe", f"-Wa,-I{settings.scratch}", str(source), "-o", str(library)]])
    return library


def heap_needed(command: Command) -> str:
    """RLIMIT_DATA counts the heap and all other writable memory, but not a file that is only read."""
    for limit in HEAP_LIMITS_MIB:
        if execute(["prlimit", f"--data={limit << 20}", *command]).status == 0:
            return f"under {limit} MiB"
    return f"over {HEAP_LIMITS_MIB[-1]} MiB"


def rows(settings: Settings, title: str, path: Path, peers: list[Command]) -> Iterator[list[str]]:
    progress(title)
    ours: list[Command] = [[str(settings.hsacc), "inspect", "--list"], [str(settings.hsacc), "inspect"]]
    commands = [[*command, str(path)] for command in [*ours, *peers]]
    times = compare([partial(measure, [command]) for command in commands], settings.repeat_count(5))
    fastest_peer = min(time.seconds for time in times[len(ours) :])
    for index, (command, time) in enumerate(zip(commands, times)):
        yield [
            title if index == 0 else "",
            f"`{' '.join([Path(command[0]).name, *command[1:-1]])}`",
            f"{time.seconds * 1000:.1f} ms",
            f"{fastest_peer / time.seconds:.2f}x",
            heap_needed(command) if index < len(ours) else "",
        ]


def run(settings: Settings) -> str:
    size = 1 << (26 if settings.quick else 30)
    library_peers: list[Command] = [["llvm-readobj-22", "--offloading"], ["roc-obj-ls"]]
    bundle_peers: list[Command] = [["clang-offload-bundler-22", "-list", "-type=o", "-input"]]
    table = [
        *rows(settings, f"library of {BUNDLES_IN_LIBRARY} bundles", make_library(settings, size), library_peers),
        *rows(settings, "one bundle", make_bundle(settings, "large.hipfb", size), bundle_peers),
    ]
    header = [f"file of {size >> 20} MiB", "command", "time", "fastest peer / this", "heap"]
    return "The files are in the page cache; medians of alternating runs.\n\n" + markdown_table(header, table)
