"""Makes random kernels whose results are defined to the bit, and runs them on the simulator. Each must give what
the host works out, unless known_faults.json lists it as a compiler's fault. The seed and index fix a kernel, its
inputs, its toolchain and its flags.
"""

import argparse
import os
import shutil
import sys
import tempfile
import textwrap
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import groupby
from pathlib import Path

from tests.random_kernels.generator import Generator
from tests.random_kernels.known_faults import TABLE, known_faults
from tests.random_kernels.reducer import reduce
from tests.random_kernels.setups import BATCH_SIZE, TARGETS, Setup, setup_of
from tests.random_kernels.trial import Failure, Trial
from tests.support.project import SetupError, positive

AGREE, DIFFER, MENDED = "agree with the host", "differ", f"agree, but are listed in {TABLE.name}"
AVOIDED = Path(__file__).with_name("avoided.cl")


def judge(setup: Setup, case: str, failure: Failure | None) -> str:
    """Prints what needs a look."""
    fault = known_faults().get((setup.toolchain, case))
    if not failure and not fault:
        return AGREE
    if failure and fault and fault.message in failure.message:
        return f"meet a known fault of {setup.toolchain}: {fault.name}"
    detail = failure.message.strip() if failure else f"it agrees now; take it out of {TABLE.name}"
    print(f"{case} ({' '.join(setup.flags())}):\n{textwrap.indent(detail, '    ')}", flush=True)
    return DIFFER if failure else MENDED


def check_avoided(options: argparse.Namespace, scratch: Path, toolchain: str) -> Counter[str]:
    setup = Setup(toolchain, "gfx906", "-O2", 64)
    outcomes = Trial(options.hsacc, setup, scratch).test(AVOIDED)
    return Counter(judge(setup, case, failure) for case, failure in outcomes.items())


def check_batch(options: argparse.Namespace, scratch: Path, indexes: list[int]) -> Counter[str]:
    setup = setup_of(options.seed, indexes[0] // BATCH_SIZE)
    trial = Trial(options.hsacc, setup, scratch)
    kernels = [Generator(options.seed, index).kernel() for index in indexes]
    counts = Counter[str]()
    for index, kernel, failure in zip(indexes, kernels, trial.run(f"from-{indexes[0]}", kernels)):
        counts[judge(setup, f"{options.seed}/{index}", failure)] += 1
        if options.keep and (failure or options.count == 1):
            trial.write(kernel.name, [kernel])
        if options.reduce and failure:
            trial.write(f"{kernel.name}-reduced", [reduce(trial, kernel, failure)])
    return counts


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev kernels", description=__doc__)
    parser.add_argument("--hsacc", type=lambda name: Path(name).resolve(), default="build/bin/hsacc")
    parser.add_argument("--count", type=positive, default=5000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--index", type=int, default=0, help="of the first kernel")
    parser.add_argument("--toolchain", choices=TARGETS, action="append", help="skip the kernels of the others")
    parser.add_argument("--jobs", type=positive, default=os.cpu_count())
    parser.add_argument("--keep", action="store_true",
                        help="leave each kernel that fails, or the only one, as a file for 'hsacc test'")
    parser.add_argument("--reduce", action="store_true", help="also leave a small form of each that fails")
    options = parser.parse_args()
    options.keep |= options.reduce
    return options


def check_all(options: argparse.Namespace, scratch: Path) -> dict[str, Counter[str]]:
    skips, batches, toolchains = Counter[str](), [], set()
    for batch, indexes in groupby(range(options.index, options.index + options.count), lambda i: i // BATCH_SIZE):
        toolchain = setup_of(options.seed, batch).toolchain
        if toolchain in (options.toolchain or TARGETS):
            batches.append(list(indexes))
            toolchains.add(toolchain)
        else:
            skips[f"are skipped, as --toolchain leaves out {toolchain}"] += len(list(indexes))
    if not batches:
        raise SetupError("--toolchain leaves out every one of these kernels")
    with ProcessPoolExecutor(options.jobs) as pool:
        avoided = sum(pool.map(partial(check_avoided, options, scratch), sorted(toolchains)), Counter[str]())
        random = sum(pool.map(partial(check_batch, options, scratch), batches), skips)
    return {f"cases of {AVOIDED.name}": avoided, "random kernels": random}


def main() -> int:
    options = parse_options()
    scratch = Path(tempfile.mkdtemp(prefix="hsacc-kernels-")).resolve()
    try:
        sections = check_all(options, scratch)
    except SetupError as error:
        sys.exit(f"error: {error}")
    finally:
        shutil.rmtree(scratch / "cache" if options.keep else scratch, ignore_errors=True)
    for title, counts in sections.items():
        print(f"{title}:")
        for name in sorted({*counts, AGREE, DIFFER}):
            print(f"{counts[name]:7} {name}")
    if options.keep:
        print(f"the files are in {scratch}; the first line of each is its command")
    return int(any(counts[DIFFER] or counts[MENDED] for counts in sections.values()))


if __name__ == "__main__":
    sys.exit(main())
