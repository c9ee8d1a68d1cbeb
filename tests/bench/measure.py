"""Timing, peak memory and tables, for every benchmark."""

import os
import re
import shlex
import statistics
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from tests.support.project import SetupError

Command = Sequence[str]


@dataclass(frozen=True)
class Settings:
    hsacc: Path
    jobs: int
    quick: bool
    repeats: int | None
    scratch: Path  # an empty folder; HSACC_CACHE_DIR is its "cache"
    baseline: Path | None  # another build of hsacc

    def repeat_count(self, usual: int) -> int:
        return self.repeats or (max(1, usual // 3) if self.quick else usual)


@dataclass(frozen=True)
class Exit:
    status: int
    peak_bytes: int
    messages: str


@dataclass(frozen=True)
class Measurement:
    seconds: float
    peak_bytes: int  # the resident set of the largest single process


def execute(command: Command, output: Path = Path(os.devnull)) -> Exit:
    """Runs a command. Its peak memory covers every descendant that was waited for."""
    with open(os.memfd_create("messages"), "rb") as log:
        actions = [
            (os.POSIX_SPAWN_OPEN, 0, os.devnull, os.O_RDONLY, 0),
            (os.POSIX_SPAWN_OPEN, 1, str(output), os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o666),
            (os.POSIX_SPAWN_DUP2, log.fileno(), 2),
        ]
        try:
            pid = os.posix_spawnp(command[0], list(command), os.environ, file_actions=actions)
        except OSError as error:
            raise SetupError(f"cannot start '{command[0]}': {error.strerror}") from error
        _, status, usage = os.wait4(pid, 0)
        log.seek(0)
        messages = log.read().decode(errors="replace")
    return Exit(os.waitstatus_to_exitcode(status), usage.ru_maxrss * 1024, messages)


def execute_all(commands: Sequence[Command], jobs: int, output: Path = Path(os.devnull)) -> list[Exit]:
    """Keeps `jobs` commands running, as make -j would. Only a lone command's output goes to `output`."""
    if len(commands) == 1:
        return [execute(commands[0], output)]
    with ThreadPoolExecutor(jobs) as pool:
        return list(pool.map(execute, commands))


def measure(commands: Sequence[Command], jobs: int = 1, output: Path = Path(os.devnull)) -> Measurement:
    """The wall time of all the commands, each of which must succeed."""
    start = time.perf_counter()
    exits = execute_all(commands, jobs, output)
    seconds = time.perf_counter() - start
    for command, result in zip(commands, exits):
        if result.status != 0:
            raise SetupError(f"status {result.status} from {shlex.join(command)[:400]}\n{result.messages}")
    return Measurement(seconds, max(result.peak_bytes for result in exits))


def compare(sides: Sequence[Callable[[], Measurement]], repeats: int) -> list[Measurement]:
    """Each side's median time and highest peak. They take turns, so a busy spell slows them alike."""
    rounds = [[side() for side in sides] for _ in range(repeats)]
    return [
        Measurement(statistics.median(run.seconds for run in runs), max(run.peak_bytes for run in runs))
        for runs in zip(*rounds)
    ]


def progress(text: str) -> None:
    print(f"bench: {text}", file=sys.stderr, flush=True)


def format_seconds(seconds: float) -> str:
    if seconds < 0.01:
        return f"{seconds * 1000:.1f} ms"
    return f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{seconds:.2f} s"


def format_bytes(count: int) -> str:
    return f"{count / 2**20:.0f} MiB"


def markdown_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(header, *rows)]
    lines = [header, ["-" * width for width in widths], *rows]
    return "\n".join("| " + " | ".join(map(str.ljust, line, widths)) + " |" for line in lines)


def describe_machine() -> str:
    model = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    name = model[1] if model else os.uname().machine
    return f"{name}, {len(os.sched_getaffinity(0))} cores, load {os.getloadavg()[0]:.1f} at the start."
