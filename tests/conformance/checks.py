"""With every check on, piglit's cases raise no finding but the real bugs in known_findings.json."""

import re
from collections.abc import Iterator
from typing import Any

from tests.conformance.run import KnownFailure, known_failures, test_programs
from tests.conformance.sweep import Case, Result, Setting, Verdict
from tests.support.toolchains import Release

FINDING = re.compile(r"\b(?:race|uninit|barrier|waitcnt): kernel '.*")
# By comgr version.
SETTINGS: dict[str, list[Setting]] = {
    "2.4": [("gfx906", "3"), ("gfx906", "0"), ("gfx1030", "3")],
    "2.8": [("gfx1100", "3")],
    "3.0": [("gfx942", "3")],
}


def settings(release: Release) -> list[Setting]:
    return SETTINGS[release.comgr]


def judge(test: dict[str, Any], known: KnownFailure | None) -> tuple[Verdict, str]:
    message = test["message"] or ""
    findings = FINDING.findall(message)
    if any(not known or known.message not in finding for finding in findings):
        return Verdict.FAILED, "\n    ".join(message.splitlines())
    if test["status"] != "passed" and not findings:
        return Verdict.SKIPPED, f"{test['status']} for a reason that the run sweep judges"
    if known and not findings:
        return Verdict.FAILED, f"a known bug was not found: {known.evidence}"
    return Verdict.PASSED, ""


def run(case: Case) -> Iterator[Result]:
    table = known_failures("known_findings.json")
    for program, report in zip(case.programs, test_programs(case, extra=["--check=all"]), strict=True):
        for test in report["cases"]:
            if test["line"] > 0:
                known = next((row for row in table if row.covers(case, program, test["name"])), None)
                yield Result(program, *judge(test, known), test["name"])
