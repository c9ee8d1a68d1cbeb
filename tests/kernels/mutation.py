"""Measures the tests of kernels/: how many changes to one arithmetic instruction do they catch?

Each change is patched into the built file, which then runs through the tests in its source's comment.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from tests.kernels.mutants import TARGET, Mutant, arithmetic_sites, draw
from tests.support.project import ROOT, SetupError, positive

KERNELS = ROOT / "kernels"
GOAL_PERCENT = 90
TIMEOUT_SECONDS = 1


class Fate(Enum):
    WRONG_VALUE = "by a wrong value"
    FAULT = "by a fault"
    TIMEOUT = "by the timeout"
    SURVIVED = "survived"
    NOT_RUN = "not run"  # a refusal says nothing about the tests, so it does not count as caught


CAUGHT = (Fate.WRONG_VALUE, Fate.FAULT, Fate.TIMEOUT)

# What a failed run says; the first match counts.
SYMPTOMS = (
    (r": expected .*, got ", Fate.WRONG_VALUE),
    (r"the simulator (does not|cannot)", Fate.NOT_RUN),
    (r"within the timeout", Fate.TIMEOUT),
    (r"work-item", Fate.FAULT),
)


@dataclass(frozen=True)
class Workshop:
    hsacc: Path
    folder: Path

    def execute(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        command = [str(self.hsacc), *arguments]
        return subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)

    def build(self, source: Path) -> Path:
        """The file is named after its source, and has passed that source's tests."""
        binary = self.folder / f"{source.name}.hsaco"
        process = self.execute(f"-mcpu={TARGET}", str(source), "-o", str(binary))
        if process.returncode == 0:
            process = self.test(binary, source)
        if process.returncode != 0:
            raise SetupError(f"{source.name} fails unchanged:\n{process.stdout}")
        return binary

    def test(self, binary: Path, source: Path) -> subprocess.CompletedProcess[str]:
        tests = source.read_text().partition("/*!")[2].partition("!*/")[0]
        description = binary.with_suffix(".program_test")
        description.write_text(tests.replace("[config]", f"[config]\nprogram_binary_file: {binary.name}"))
        flags = ("--device=sim", f"-mcpu={TARGET}", f"--timeout={TIMEOUT_SECONDS}", "-j1")
        return self.execute("test", *flags, str(description))

    def fate_of(self, mutant: Mutant) -> Fate:
        source = KERNELS / mutant.site.binary.stem
        binary = self.folder / f"{source.name}.{mutant.site.address:x}.hsaco"
        binary.write_bytes(mutant.patched())
        process = self.test(binary, source)
        if process.returncode == 0:
            return Fate.SURVIVED
        if process.returncode != 1:
            raise SetupError(f"status {process.returncode} from {describe(mutant)}\n{process.stdout}")
        return next((fate for pattern, fate in SYMPTOMS if re.search(pattern, process.stdout)), Fate.NOT_RUN)


def describe(mutant: Mutant) -> str:
    site = mutant.site
    return f"{site.binary.stem} at {site.address:#x}: {site.instruction.text} -> {mutant.replacement.text}"


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev mutation", description=__doc__, allow_abbrev=False)
    parser.add_argument("--count", type=positive, default=100, metavar="N", help="of changes (default: 100)")
    parser.add_argument("--seed", type=int, default=1, metavar="N", help="for drawing them (default: 1)")
    parser.add_argument("--hsacc", type=Path, default=ROOT / "build/bin/hsacc", metavar="PATH")
    parser.add_argument("-j", "--jobs", type=positive, default=len(os.sched_getaffinity(0)), metavar="N")
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    sources = sorted([*KERNELS.glob("*.cl"), *KERNELS.glob("*.hip")])
    with tempfile.TemporaryDirectory(prefix="hsacc-mutation-") as folder, ThreadPoolExecutor(options.jobs) as pool:
        workshop = Workshop(options.hsacc.resolve(), Path(folder))
        (workshop.folder / "data").symlink_to(KERNELS / "data")
        sites = [site for binary in pool.map(workshop.build, sources) for site in arithmetic_sites(binary)]
        mutants = draw(sites, options.count, options.seed)
        fates = list(pool.map(workshop.fate_of, mutants))

    for line in sorted(f"{fate.value}: {describe(m)}" for m, fate in zip(mutants, fates) if fate not in CAUGHT):
        print(line)
    counts = Counter(fates)
    caught = sum(counts[fate] for fate in CAUGHT)
    print(f"{len(sites)} arithmetic instructions in {len(sources)} files for {TARGET}, on the simulator")
    print(f"{caught} of {len(mutants)} changes caught: {', '.join(f'{counts[f]} {f.value}' for f in CAUGHT)}")
    return 0 if mutants and caught * 100 >= GOAL_PERCENT * len(mutants) else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (SetupError, OSError) as error:
        sys.exit(f"mutation: error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
