"""Runs the sweeps. A sweep is a module here with run(case: Case) -> Iterable[Result].

It may also have settings(release), for targets and levels of its own, and conclude(sweeps) -> bool, to judge
all its results together. One that also takes built files has run_file(case, path) and USUAL_FILES.
"""

import argparse
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType

from tests.conformance.sweep import WAVE64, Case, Result, Setting, Verdict
from tests.support.piglit import execution_programs
from tests.support.project import Runner, SetupError, positive, sample
from tests.support.toolchains import DEBIAN_PREFIX, Release, toolchain_at


def parse_options() -> tuple[argparse.Namespace, list[ModuleType]]:
    runner = Runner("conformance")
    runner.add_argument(
        "--toolchain",
        type=Path,
        action="append",
        metavar="PREFIX",
        help="/usr is Debian's; may be repeated (default under dev: Debian's, rocm-6.3 and rocm-7.0)",
    )
    runner.add_argument("--targets", metavar="A,B", help="instead of each toolchain's usual targets")
    runner.add_argument("--level", choices=list("0123"), help="of optimisation, instead of the usual ones")
    runner.add_argument("--wave64", action="store_true", help="build the --targets for wave64")
    runner.add_argument("--sample", type=positive, metavar="N", help="take N evenly spread programs")
    runner.add_argument(
        "--file",
        type=Path,
        action="append",
        metavar="PATH",
        help="also sweep the code objects in this file; may be repeated (default without --sample: rocRAND)",
    )
    return runner.parse()


def settings(sweep: ModuleType, release: Release, options: argparse.Namespace) -> list[Setting]:
    if hasattr(sweep, "settings") and not options.targets:
        usual = sweep.settings(release)
    else:
        targets = options.targets.split(",") if options.targets else release.targets
        usual = [(target, "3", WAVE64) if options.wave64 else (target, "3") for target in targets]
    return list(dict.fromkeys((target, options.level or level, *flags) for target, level, *flags in usual))


def cases(sweep: ModuleType, options: argparse.Namespace, scratch: Path) -> Iterator[Case]:
    programs = sample(execution_programs(), options.sample)
    toolchains = [toolchain_at(prefix) for prefix in options.toolchain or [DEBIAN_PREFIX]]
    for toolchain in toolchains:
        for target, level, *flags in settings(sweep, toolchain.release, options):
            yield Case(options.hsacc, toolchain, target, programs, options.jobs, scratch, level, tuple(flags))
        if hasattr(sweep, "run_file"):
            for path in options.file or ([] if options.sample else sweep.USUAL_FILES):
                yield Case(options.hsacc, toolchain, "", [], options.jobs, scratch, "", file=path)


def summary(counts: Counter[Verdict]) -> str:
    return ", ".join(f"{counts[verdict]} {verdict.value}" for verdict in Verdict)


def run_sweep(sweep: ModuleType, case: Case) -> list[Result]:
    title = f"{sweep.__name__.rpartition('.')[2]}, comgr {case.toolchain.release.comgr}, {case.setting}"
    results = []
    for result in sweep.run_file(case, case.file) if case.file else sweep.run(case):
        results.append(result)
        if result.verdict != Verdict.PASSED:
            name = result.program.path.name + (f" '{result.name}'" if result.name else "")
            print(f"{result.verdict.value}: {name} ({title}): {result.reason}")
    print(f"{title}: {summary(Counter(result.verdict for result in results))}", flush=True)
    return results


def main() -> int:
    options, sweeps = parse_options()
    total: Counter[Verdict] = Counter()
    sound = True
    with tempfile.TemporaryDirectory(prefix="hsacc-conformance-") as scratch:
        for sweep in sweeps:
            done = [(case, run_sweep(sweep, case)) for case in cases(sweep, options, Path(scratch))]
            total.update(result.verdict for _, results in done for result in results)
            if hasattr(sweep, "conclude"):
                sound &= sweep.conclude(done)
    print(summary(total))
    return 0 if sound and total[Verdict.PASSED] and not total[Verdict.FAILED] else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except SetupError as error:
        sys.exit(f"conformance: error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
