"""The simulator on a tiled GEMM, against Oclgrind, each on one core.

Both sides check every memory access, and both results must equal the host's.
"""

import json
import operator
import os
import random
import re
import subprocess
from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from tests.bench.measure import Command, Settings, compare, format_seconds, markdown_table, measure, progress
from tests.support.project import ROOT, SetupError

SOURCE = ROOT / "kernels/gemm.cl"
TILE = 16


@dataclass(frozen=True)
class Mode:
    title: str
    our_flags: Sequence[str] = ()
    their_flags: Sequence[str] = ()


MODES = [Mode(""), Mode(", all checks", ["--check=all"], ["--data-races", "--uninitialized"])]


@dataclass(frozen=True)
class Product:
    """Square matrices of small integers, whose product is exact in float and in Oclgrind's printout."""

    size: int
    a: list[int]
    b: list[int]

    def check(self, side: str, found: Sequence[float]) -> None:
        rows = [self.a[row * self.size : (row + 1) * self.size] for row in range(self.size)]
        columns = [self.b[column :: self.size] for column in range(self.size)]
        if list(found) != [sum(map(operator.mul, row, column)) for row in rows for column in columns]:
            raise SetupError(f"{side}'s product differs from the host's")


def on_one_core(command: Command) -> Command:
    return ["taskset", "--cpu-list", str(max(os.sched_getaffinity(0))), *command]


def hsacc_command(settings: Settings, product: Product, result: Path) -> Command:
    size, folder = product.size, settings.scratch
    measure([[str(settings.hsacc), "-mcpu=gfx906", str(SOURCE), "-o", f"{folder}/gemm.hsaco"]])
    (folder / "a.raw").write_bytes(array("f", product.a).tobytes())
    (folder / "b.raw").write_bytes(array("f", product.b).tobytes())
    buffers = f"in:{folder}/a.raw", f"in:{folder}/b.raw", f"out:{result}:float[{size},{size}]"
    values = [0, 0, size, size, size, 1, buffers[0], buffers[1], 0, buffers[2]]
    launch = ["--kernel=gemm", f"--global={size},{size}", f"--local={TILE},{TILE}"]
    command = [str(settings.hsacc), "run", f"{folder}/gemm.hsaco", "--device=sim", "-j1", *launch]
    return on_one_core([*command, *(f"--arg={value}" for value in values)])


def oclgrind_command(settings: Settings, product: Product, flags: Sequence[str]) -> Command:
    size, length = product.size, 4 * product.size**2
    a, b = (f"<size={length}> {' '.join(map(str, matrix))}" for matrix in (product.a, product.b))
    scalars = [f"<size=4> {value}" for value in (0, 0, size, size, size, 1)]
    arguments = [*scalars, a, b, "<size=4> 0", f"<size={length} fill=0 dump>"]
    launch = [SOURCE.name, "gemm", f"{size} {size} 1", f"{TILE} {TILE} 1"]
    script = settings.scratch / "gemm.sim"
    script.write_text("\n".join([*launch, *arguments, ""]))
    # Its script and its options are split at spaces, so it starts in the source's folder.
    command = ["oclgrind-kernel", *flags, "--num-threads", "1", "--build-options", "-I.", str(script)]
    return on_one_core(["env", f"--chdir={SOURCE.parent}", *command])


def wave_instructions(command: Command) -> int:
    process = subprocess.run([*command, "--stats", "--json"], capture_output=True, text=True)
    if process.returncode != 0:
        raise SetupError(f"hsacc run failed:\n{process.stderr}")
    return int(json.loads(process.stdout)["stats"]["instructions"])


def measure_row(settings: Settings, product: Product, mode: Mode) -> list[str]:
    progress(f"GEMM of {product.size}^3{mode.title}")
    our_result, their_result = settings.scratch / "c.raw", settings.scratch / "c.txt"
    our_command = [*hsacc_command(settings, product, our_result), *mode.our_flags]
    their_command = oclgrind_command(settings, product, mode.their_flags)
    instructions = wave_instructions(our_command)

    sides = [partial(measure, [our_command]), partial(measure, [their_command], output=their_result)]
    ours, theirs = (side.seconds for side in compare(sides, settings.repeat_count(3)))
    product.check("hsacc", array("f", our_result.read_bytes()))
    product.check("Oclgrind", [float(value) for value in re.findall(r"\] = (\S+)", their_result.read_text())])

    ratio = theirs / ours
    rate = f"{instructions / ours / 1e6:.1f} M a second ({instructions:,} in all)"
    times = format_seconds(ours), format_seconds(theirs)
    return [f"GEMM, {product.size}^3{mode.title}", *times, f"{ratio:.0f}x", rate]


def run(settings: Settings) -> str:
    size = 64 if settings.quick else 256
    generator = random.Random(1)
    product = Product(size, *(generator.choices(range(-8, 9), k=size * size) for _ in "ab"))
    header = ["work", "hsacc run", "Oclgrind", "Oclgrind / hsacc", "wave instructions"]
    return (
        "Whole processes on one core, with bounds checked; medians of alternating runs. hsacc runs a prebuilt\n"
        "file for gfx906 on its simulator; Oclgrind's time includes compiling the source. With all checks, hsacc\n"
        "has `--check=all` and Oclgrind `--data-races --uninitialized`.\n\n"
    ) + markdown_table(header, [measure_row(settings, product, mode) for mode in MODES])
