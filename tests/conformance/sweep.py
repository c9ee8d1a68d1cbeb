"""What sweeps are made of: compiling many programs at once, and judging a failure."""

import os
import subprocess
import tempfile
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from tests.support.piglit import Program
from tests.support.project import SetupError
from tests.support.toolchains import Toolchain

WAVE64 = "-mwavefrontsize64"
# A target, an optimisation level, and any other flags.
Setting = tuple[str, ...]


class Verdict(Enum):
    PASSED = "passed"
    FAILED = "failed"
    SKIPPED = "skipped"


@dataclass(frozen=True)
class Result:
    program: Program
    verdict: Verdict
    reason: str = ""
    name: str = ""  # of one of the program's test cases


@dataclass(frozen=True)
class Case:
    """The programs, for one target of one toolchain."""

    hsacc: Path
    toolchain: Toolchain
    target: str
    programs: list[Program]
    jobs: int
    scratch: Path
    level: str  # of optimisation
    flags: tuple[str, ...] = ()  # that also shape the code
    file: Path | None = None  # a built file, in place of the programs, the target and the level

    @property
    def code_flags(self) -> list[str]:
        return [f"-O{self.level}", *self.flags]

    @property
    def setting(self) -> str:
        return str(self.file) if self.file else " ".join([self.target, *self.code_flags])


def batches(programs: Sequence[Program]) -> list[list[Program]]:
    """Groups that one `--each` run can take: equal flags, and no two outputs of the same name."""
    groups: defaultdict[tuple[tuple[str, ...], int], list[Program]] = defaultdict(list)
    seen: Counter[tuple[tuple[str, ...], str]] = Counter()
    for program in programs:
        name = (program.flags, program.source.stem)
        groups[program.flags, seen[name]].append(program)
        seen[name] += 1
    return list(groups.values())


def execute(case: Case, command: Sequence[str]) -> subprocess.CompletedProcess[str]:
    environment = {**os.environ, "HSACC_CACHE_DIR": str(case.scratch / "cache")}
    return subprocess.run(
        command, env=environment, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace"
    )


def first_error(process: subprocess.CompletedProcess[str]) -> str:
    errors = [line for line in process.stderr.splitlines() if "error" in line.lower()]
    return errors[0] if errors else f"exit status {process.returncode}"


def hsacc_command(case: Case, flags: Sequence[str]) -> list[str]:
    toolchain = f"--toolchain={case.toolchain.prefix}"
    return [str(case.hsacc), toolchain, "--no-cache", f"-mcpu={case.target}", *case.code_flags, *flags]


def compile_batch(case: Case, batch: Sequence[Program], flags: Sequence[str]) -> dict[Program, bytes]:
    with tempfile.TemporaryDirectory(dir=case.scratch) as folder:
        sources = [str(program.source) for program in batch]
        arguments = [*flags, *batch[0].flags, "--each", *sources, "-o", f"{folder}/", "-j", str(case.jobs)]
        process = execute(case, hsacc_command(case, arguments))
        suffix = "spv" if case.target == "spirv64" else "hsaco"
        paths = {program: Path(folder, f"{program.source.stem}.{suffix}") for program in batch}
        outputs = {program: path.read_bytes() for program, path in paths.items() if path.exists()}
    if process.returncode != (0 if len(outputs) == len(batch) else 1):
        raise SetupError(
            f"hsacc wrote {len(outputs)} of {len(batch)} outputs, yet ended with status "
            f"{process.returncode}:\n{process.stderr}"
        )
    return outputs


def compile_all(case: Case, flags: Sequence[str] = ()) -> dict[Program, bytes]:
    """The code object of each program that compiles."""
    outputs: dict[Program, bytes] = {}
    for batch in batches(case.programs):
        outputs |= compile_batch(case, batch, flags)
    return outputs


def run_clang(case: Case, flags: Sequence[str]) -> subprocess.CompletedProcess[str]:
    common = [f"-mcpu={case.target}", *case.code_flags, "-fno-crash-diagnostics", "-o", str(case.scratch / "peer")]
    return execute(case, [*case.toolchain.clang_command(), *common, *flags])


def require_working_clang(case: Case) -> None:
    """A clang that fails on everything would excuse everything."""
    probe = case.scratch / "probe.cl"
    probe.write_text("kernel void probe(global float *x) { x[get_global_id(0)] = sin(*x); }\n")
    process = run_clang(case, [str(probe)])
    if process.returncode != 0:
        raise SetupError(f"{case.toolchain.release.clang} fails on any kernel: {first_error(process)}")


def judge_failure(case: Case, program: Program) -> Result:
    """For a program that hsacc did not compile: excused only if the toolchain's own clang fails too."""
    arguments = [*program.flags, str(program.source)]
    alone = execute(case, hsacc_command(case, [*arguments, "-o", str(case.scratch / "alone.hsaco")]))
    if alone.returncode == 0:
        return Result(program, Verdict.FAILED, "it compiles by itself, but not under --each")
    peer = run_clang(case, arguments)
    if peer.returncode == 0:
        return Result(program, Verdict.FAILED, first_error(alone))
    require_working_clang(case)
    return Result(program, Verdict.SKIPPED, f"{case.toolchain.release.clang} fails too: {first_error(peer)}")
