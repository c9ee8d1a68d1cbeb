"""Each of piglit's test cases passes on the simulator, running the machine code that hsacc built."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from tests.conformance.sweep import WAVE64, Case, Result, Setting, Verdict, execute, first_error
from tests.support.piglit import CASE_COUNT, PROGRAM_COUNT, Program
from tests.support.project import SetupError
from tests.support.toolchains import Release

OTHER_TARGETS = ("gfx803", "gfx900", "gfx908", "gfx90a", "gfx1030")
NEWER_TARGETS = ("gfx942", "gfx1100", "gfx1201", "gfx11-generic")
# By comgr version.
SETTINGS: dict[str, list[Setting]] = {
    "2.4": [("gfx906", "3"), ("gfx906", "0"), *((name, "3") for name in OTHER_TARGETS)],
    "2.8": [*((name, "3") for name in NEWER_TARGETS), ("gfx1100", "0"), ("gfx1100", "3", WAVE64)],
    "3.0": [("gfx942", "3"), ("gfx950", "3"), ("gfx1201", "3")],
}


@dataclass(frozen=True)
class KnownFailure:
    """A row of known_failures.json."""

    file: str  # a glob for the end of the test file's path
    cases: list[str]  # globs
    message: str  # part of the failure's message, so that another failure is not excused
    evidence: str  # that the compiler or the test is wrong
    settings: list[str] | None = None  # globs, such as "gfx9* -O0"; all when absent
    comgr: str | None = None  # the version of the one toolchain that fails; any when absent

    def covers(self, case: Case, program: Program, name: str) -> bool:
        return (
            program.path.match(self.file)
            and any(fnmatchcase(name, pattern) for pattern in self.cases)
            and self.comgr in (None, case.toolchain.release.comgr)
            and (self.settings is None or any(fnmatchcase(case.setting, pattern) for pattern in self.settings))
        )


def known_failures(name: str = "known_failures.json") -> list[KnownFailure]:
    table = Path(__file__).with_name(name)
    rows = [KnownFailure(**row) for row in json.loads(table.read_text())]
    if not all(row.evidence and row.message for row in rows):
        raise SetupError(f"each row of '{table}' needs a message and evidence")
    return rows


def settings(release: Release) -> list[Setting]:
    return SETTINGS[release.comgr]


def test_programs(
    case: Case, device: str = "sim", launcher: Sequence[str] = (), extra: Sequence[str] = ()
) -> list[dict[str, Any]]:
    flags = [f"--toolchain={case.toolchain.prefix}", f"-mcpu={case.target}", *case.code_flags, *extra]
    flags += ["--json", "--no-cache", f"--device={device}", f"-j{case.jobs}"]
    paths = [str(program.path) for program in case.programs]
    process = execute(case, [*launcher, str(case.hsacc), "test", *flags, *paths])
    if process.returncode not in (0, 1) or not process.stdout:
        raise SetupError(f"hsacc test gave no report: {first_error(process)}")
    reports: list[dict[str, Any]] = json.loads(process.stdout)["programs"]
    if [report["file"] for report in reports] != paths:
        raise SetupError("hsacc test did not report on each program once")
    return reports


def judge(program: Program, test: dict[str, Any], log: str, known: KnownFailure | None) -> Result:
    verdict = Verdict(test["status"])
    reason = test["message"] or ""
    if verdict == Verdict.FAILED:
        errors = [line for line in log.splitlines() if "error" in line]
        reason = "\n    ".join([*reason.splitlines(), *errors])
    if known and verdict == Verdict.PASSED:
        verdict, reason = Verdict.FAILED, "it passes, so take it out of the table of known failures"
    elif known and verdict == Verdict.FAILED and known.message in reason:
        verdict, reason = Verdict.SKIPPED, f"known failure: {known.evidence}"
    return Result(program, verdict, reason, test["name"])


def judge_all(case: Case, extra: Sequence[str] = ()) -> Iterator[Result]:
    table = known_failures()
    for program, report in zip(case.programs, test_programs(case, extra=extra), strict=True):
        for test in report["cases"]:
            # A program with no [test] section has a stand-in on line 0, which is none of piglit's cases.
            if test["line"] > 0 or test["status"] == "failed":
                known = next((row for row in table if row.covers(case, program, test["name"])), None)
                yield judge(program, test, report["log"] or "", known)


def run(case: Case) -> Iterator[Result]:
    return judge_all(case)


def shortfalls(case: Case, results: list[Result]) -> Iterator[str]:
    if len(case.programs) == PROGRAM_COUNT and len(results) != CASE_COUNT:
        yield f"{len(results)} cases were reported, not {CASE_COUNT}"


def conclude(sweeps: list[tuple[Case, list[Result]]]) -> bool:
    """Prints the tables for the docs. False when cases went unreported."""
    print("\n| Target | Flags | comgr | Passed | Failed | Skipped |\n|---|---|---|--:|--:|--:|")
    reasons: dict[str, Counter[str]] = {}
    problems = []
    for case, results in sweeps:
        setting = case.setting
        counts = Counter(result.verdict for result in results)
        cells = [case.target, " ".join(case.code_flags), case.toolchain.release.comgr]
        print("|", " | ".join([*cells, *(str(counts[verdict]) for verdict in Verdict)]), "|")
        for result in results:
            if result.verdict == Verdict.SKIPPED:
                reasons.setdefault(result.reason, Counter())[setting] += 1
        problems += [f"failed: {setting}: {problem}" for problem in shortfalls(case, results)]
    print_reasons(reasons)
    print("", *problems, sep="\n")
    return not problems


def print_reasons(reasons: Mapping[str, Counter[str]]) -> None:
    if reasons:
        print("\n| Skipped because | Cases |\n|---|---|")
    for reason, counts in reasons.items():
        places = ", ".join(f"{count} on {setting}" for setting, count in counts.items())
        print("|", reason.replace("|", r"\|"), "|", places, "|")
