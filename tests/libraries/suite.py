"""What every library's suite provides, and what a run of one gives."""

import enum
import subprocess
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from tests.support.project import SetupError

USUAL_TARGETS = ("gfx906", "gfx90a", "gfx1030", "gfx1100")


class Verdict(enum.Enum):
    PASSED = "passed"
    FAILED = "failed"
    KNOWN = "known"  # a fault of the library or of its compiler
    SKIPPED = "skipped"  # by the suite itself
    TOO_LONG = "too long"


@dataclass(frozen=True)
class Batch:
    """Cases that one process runs, in this order. With none named, the program has its own list."""

    label: str
    command: Sequence[str]
    cases: Sequence[str] = ()
    environment: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Draw:
    """One suite's sample for one target."""

    hsacc: Path
    target: str
    random: Random
    count: int
    folder: Path

    def pick(self, items: Sequence[str]) -> list[str]:
        """In their own order."""
        return [items[index] for index in sorted(self.random.sample(range(len(items)), min(self.count, len(items))))]

    def output_of(self, batch: Batch) -> str:
        command = ["env", *(f"{name}={value}" for name, value in batch.environment.items()), *batch.command]
        done = subprocess.run([self.hsacc, "sim", f"-mcpu={self.target}", "--", *command],
                              capture_output=True, text=True, errors="replace", cwd=self.folder)
        if done.returncode != 0:
            raise SetupError(f"cannot list the cases of {batch.label}:\n{done.stderr[-2000:]}")
        return done.stdout


@dataclass(frozen=True)
class Suite:
    name: str
    count: int  # drawn for each target
    draw: Callable[[Draw], list[Batch]]
    select: Callable[[Sequence[str]], list[str]]  # the arguments that run only those cases
    read: Callable[[str], tuple[str, Verdict] | None]  # the case that ends with that line of output
    targets: Sequence[str] = USUAL_TARGETS
    seconds: float = 20  # the limit for one case


@dataclass(frozen=True)
class Result:
    suite: str
    target: str
    case: str
    verdict: Verdict
    seconds: float
    output: str
    suite_failed_it: bool
