"""Each of piglit's test cases that passes when compiled directly also passes by way of SPIR-V."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from tests.conformance.run import judge, known_failures, print_reasons, test_programs
from tests.conformance.sweep import Case, Result, Verdict
from tests.support.piglit import PROGRAM_COUNT, Program
from tests.support.toolchains import Release

LEAST_SHARE = 0.98
NO_DIRECT_PASS = "it does not pass when compiled directly either"


def settings(release: Release) -> list[tuple[str, str]]:
    return [("gfx942", "3"), ("gfx1201", "3")] if release.comgr == "3.0" else [("gfx906", "3")]


def judge_program(case: Case, program: Program, report: dict[str, Any], direct: dict[str, Any]) -> Iterator[Result]:
    causes = known_failures("spirv_failures.json")
    for test, directly in zip(report["cases"], direct["cases"], strict=True):
        if test["line"] == 0 and test["status"] != "failed":
            continue
        if directly["status"] != "passed":
            yield Result(program, Verdict.SKIPPED, NO_DIRECT_PASS, test["name"])
            continue
        known = next((row for row in causes if row.covers(case, program, test["name"])), None)
        result = judge(program, test, report["log"] or "", known)
        # A case that runs when compiled directly has no reason to be skipped.
        yield replace(result, verdict=Verdict.FAILED) if test["status"] == "skipped" else result


def run(case: Case) -> Iterator[Result]:
    reports = dict(zip(case.programs, test_programs(case, extra=["--via=spirv"]), strict=True))
    # The sweep 'run' shows that the other programs pass when compiled directly.
    excused = known_failures()
    doubtful = [
        program
        for program, report in reports.items()
        if any(test["status"] != "passed" for test in report["cases"])
        or any(program.path.match(row.file) for row in excused)
    ]
    direct = dict(zip(doubtful, test_programs(replace(case, programs=doubtful)), strict=True)) if doubtful else {}
    for program, report in reports.items():
        yield from judge_program(case, program, report, direct.get(program, report))


def conclude(sweeps: list[tuple[Case, list[Result]]]) -> bool:
    """Prints the tables for the docs. False when a whole sweep passes too few."""
    print("\n| Target | comgr | Pass directly | Pass by way of SPIR-V | Share |\n|---|---|--:|--:|--:|")
    reasons: dict[str, Counter[str]] = {}
    reached = True
    for case, results in sweeps:
        comgr = case.toolchain.release.comgr
        counted = [result for result in results if result.reason != NO_DIRECT_PASS]
        passed = sum(result.verdict == Verdict.PASSED for result in counted)
        share = passed / max(len(counted), 1)
        print(f"| {case.target} | {comgr} | {len(counted)} | {passed} | {share:.1%} |")
        reached &= share >= LEAST_SHARE or len(case.programs) < PROGRAM_COUNT
        for result in counted:
            if result.verdict == Verdict.SKIPPED:
                reasons.setdefault(result.reason, Counter())[f"comgr {comgr}"] += 1
    print_reasons(reasons)
    if not reached:
        print(f"failed: fewer than {LEAST_SHARE:.0%} pass")
    return reached
