"""Runs the sweeps. A sweep is a module here with run(case: Case) -> Iterable[Result]."""

import argparse
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType

from tests.conformance.sweep import Case, Verdict
from tests.support.piglit import execution_programs
from tests.support.project import Runner, SetupError, positive, sample
from tests.support.toolchains import DEBIAN_PREFIX, toolchain_at


def parse_options() -> tuple[argparse.Namespace, list[ModuleType]]:
    runner = Runner("conformance")
    runner.add_argument(
        "--toolchain",
        type=Path,
        action="append",
        metavar="PREFIX",
        help="/usr is Debian's; may be repeated (default under dev: Debian's and conda-forge's)",
    )
    runner.add_argument("--targets", metavar="A,B", help="instead of each toolchain's usual targets")
    runner.add_argument("--sample", type=positive, metavar="N", help="take N evenly spread programs")
    return runner.parse()


def cases(options: argparse.Namespace, scratch: Path) -> Iterator[Case]:
    programs = sample(execution_programs(), options.sample)
    toolchains = [toolchain_at(prefix) for prefix in options.toolchain or [DEBIAN_PREFIX]]
    for toolchain in toolchains:
        for target in options.targets.split(",") if options.targets else toolchain.release.targets:
            yield Case(options.hsacc, toolchain, target, programs, options.jobs, scratch)


def summary(counts: Counter[Verdict]) -> str:
    return ", ".join(f"{counts[verdict]} {verdict.value}" for verdict in Verdict)


def run_sweep(sweep: ModuleType, case: Case) -> Counter[Verdict]:
    title = f"{sweep.__name__.rpartition('.')[2]}, comgr {case.toolchain.release.comgr}, {case.target}"
    counts: Counter[Verdict] = Counter()
    for result in sweep.run(case):
        counts[result.verdict] += 1
        if result.verdict != Verdict.PASSED:
            print(f"{result.verdict.value}: {result.program.path.name} ({title}): {result.reason}")
    print(f"{title}: {summary(counts)}", flush=True)
    return counts


def main() -> int:
    options, sweeps = parse_options()
    total: Counter[Verdict] = Counter()
    with tempfile.TemporaryDirectory(prefix="hsacc-conformance-") as scratch:
        for sweep in sweeps:
            for case in cases(options, Path(scratch)):
                total += run_sweep(sweep, case)
    print(summary(total))
    return 0 if total[Verdict.PASSED] and not total[Verdict.FAILED] else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except SetupError as error:
        sys.exit(f"conformance: error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
