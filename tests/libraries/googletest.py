"""Listing, choosing and reading the cases of a GoogleTest program."""

import re
from collections.abc import Sequence
from dataclasses import replace

from tests.libraries.suite import Batch, Draw, Verdict

ENDING = re.compile(r"\[ +(OK|FAILED|SKIPPED) +\] ([^\s,]+\.[^\s,]+)")
VERDICTS = {"OK": Verdict.PASSED, "FAILED": Verdict.FAILED, "SKIPPED": Verdict.SKIPPED}


def list_cases(draw: Draw, program: Batch) -> list[str]:
    cases, group = [], ""
    for line in draw.output_of(replace(program, command=[*program.command, "--gtest_list_tests"])).splitlines():
        name = line.split("#")[0].strip()
        if not line.startswith("  "):
            group = name
        elif group.endswith(".") and "DISABLED_" not in group + name:
            cases.append(group + name)
    return cases


def draw_among(draw: Draw, programs: Sequence[Batch]) -> list[Batch]:
    """One case of each program, as far as the count allows. For the rest, any case is as likely as another."""
    listed = [list_cases(draw, program) for program in programs]
    firsts = draw.pick([f"{index} {draw.random.choice(cases)}" for index, cases in enumerate(listed) if cases])
    others = sorted({f"{index} {case}" for index, cases in enumerate(listed) for case in cases} - set(firsts))
    picked = {*firsts, *replace(draw, count=draw.count - len(firsts)).pick(others)}
    batches = [replace(program, cases=[case for case in listed[index] if f"{index} {case}" in picked])
               for index, program in enumerate(programs)]
    return [batch for batch in batches if batch.cases]


def select(cases: Sequence[str]) -> list[str]:
    # A minus would begin the patterns to leave out.
    return ["--gtest_color=no", "--gtest_filter=" + ":".join(cases).replace("-", "?")]


def read(line: str) -> tuple[str, Verdict] | None:
    found = ENDING.search(line)
    return (found[2], VERDICTS[found[1]]) if found else None
