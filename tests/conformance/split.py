"""With --split-kernels, each of piglit's test cases passes as it does without."""

from collections.abc import Iterator

from tests.conformance.run import judge_all
from tests.conformance.sweep import Case, Result, Setting
from tests.support.toolchains import Release

# By comgr version.
SETTINGS: dict[str, list[Setting]] = {
    "2.4": [("gfx906", "3"), ("gfx906", "0")],
    "2.8": [("gfx1100", "3")],
    "3.0": [("gfx942", "3")],
}


def settings(release: Release) -> list[Setting]:
    return SETTINGS[release.comgr]


def run(case: Case) -> Iterator[Result]:
    return judge_all(case, ["--split-kernels"])
