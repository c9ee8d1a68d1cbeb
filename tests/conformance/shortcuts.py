"""Each program gives the same bytes by default as with --no-shortcuts."""

from collections.abc import Iterator

from tests.conformance.sweep import Case, Result, Verdict, compile_all, judge_failure

PLAIN_ROUTE = ("--no-shortcuts",)


def difference(fast: bytes, plain: bytes) -> str:
    offset = next((i for i, (a, b) in enumerate(zip(fast, plain)) if a != b), min(len(fast), len(plain)))
    return f"{len(fast)} bytes by default and {len(plain)} by the plain route, differing from offset {offset}"


def run(case: Case) -> Iterator[Result]:
    fast = compile_all(case)
    plain = compile_all(case, PLAIN_ROUTE)
    for program in case.programs:
        if program not in fast and program not in plain:
            yield judge_failure(case, program)
        elif program not in fast or program not in plain:
            route = "by default" if program in fast else "by the plain route"
            yield Result(program, Verdict.FAILED, f"it compiles only {route}")
        elif fast[program] != plain[program]:
            yield Result(program, Verdict.FAILED, difference(fast[program], plain[program]))
        else:
            yield Result(program, Verdict.PASSED)
