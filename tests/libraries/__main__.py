"""Runs seeded samples of the ROCm libraries' own tests under `hsacc sim`."""

import argparse
import json
import os
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, replace
from pathlib import Path
from random import Random

from tests.libraries import batches, known
from tests.libraries.suite import Draw, Result, Suite, Verdict
from tests.libraries.suites import SUITES
from tests.support.project import ROOT, SetupError, positive

CHECKED_SHARE = 10  # one case in so many
CHECKED_PATIENCE = 5  # times the limit
MOST_TOO_LONG = 0.1  # of a suite's cases


def parse() -> argparse.Namespace:
    names = [suite.name for suite in SUITES]
    parser = argparse.ArgumentParser(prog="./dev libraries", description=__doc__, allow_abbrev=False)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(names)} (default: all)")
    parser.add_argument("--hsacc", type=Path, default=ROOT / "build/bin/hsacc", metavar="PATH")
    parser.add_argument("-j", "--jobs", type=positive, default=len(os.sched_getaffinity(0)), metavar="N")
    parser.add_argument("--targets", type=lambda text: text.split(","), metavar="LIST", help="in place of each suite's")
    parser.add_argument("--seed", type=int, default=1, metavar="N")
    parser.add_argument("--count", type=positive, metavar="N", help="to draw for each suite and target")
    parser.add_argument("--filter", default="", metavar="TEXT",
                        help="of those drawn, run the cases with this in their name")
    parser.add_argument("--patience", type=positive, default=1, metavar="N", help="times the limit for one case")
    parser.add_argument("--check", action="store_true", help="run a tenth of the sample, with --check=all")
    parser.add_argument("--log", type=Path, default=ROOT / "build/libraries.jsonl", metavar="FILE",
                        help="gets each case's verdict, time and output (default: build/libraries.jsonl)")
    options = parser.parse_intermixed_args()
    for name in set(options.names) - set(names):
        parser.error(f"unknown name '{name}'; choose from {', '.join(names)}")
    return options


def plan(options: argparse.Namespace, suite: Suite, scratch: Path) -> Iterator[batches.Job]:
    for target in options.targets or suite.targets:
        draw = Draw(options.hsacc.resolve(), target, Random(f"{options.seed} {suite.name} {target}"),
                    options.count or suite.count, Path(tempfile.mkdtemp(dir=scratch)))
        drawn = suite.draw(draw)
        places = [(index, case) for index, batch in enumerate(drawn) for case in batch.cases or [""]
                  if options.filter in f"{batch.label}: {case}"]
        kept = set(places[::CHECKED_SHARE if options.check else 1])
        drawn = [replace(drawn[index], cases=[case for case in drawn[index].cases if (index, case) in kept])
                 for index in sorted({index for index, _ in kept})]
        for batch in drawn:
            for part in batches.split(batch):
                yield batches.Job(suite, draw, part, ["--check=all"] if options.check else [],
                                  suite.seconds * options.patience * (CHECKED_PATIENCE if options.check else 1))


def show_case(result: Result) -> None:
    if result.verdict in (Verdict.FAILED, Verdict.TOO_LONG):
        print(f"{result.verdict.value}: {result.target}: {result.case}", file=sys.stderr)
    if result.verdict == Verdict.FAILED:
        for line in result.output.splitlines()[:12]:
            print(f"    {line[:300]}", file=sys.stderr)


def show_row(name: str, results: Sequence[Result]) -> None:
    counts = Counter(result.verdict for result in results)
    ended = [result.seconds for result in results if result.verdict not in (Verdict.SKIPPED, Verdict.TOO_LONG)]
    each = f"{1000 * sum(ended) / max(len(ended), 1):.0f}"
    print(f"| {name} | {' | '.join(str(counts[verdict]) for verdict in Verdict)} | {each} |", flush=True)


def is_sound(name: str, results: Sequence[Result]) -> bool:
    """A hang would look like a case that takes too long."""
    counts = Counter(result.verdict for result in results)
    ended = counts[Verdict.PASSED] + counts[Verdict.KNOWN]
    if not ended or counts[Verdict.TOO_LONG] > MOST_TOO_LONG * len(results):
        print(f"{name}: only {ended} of {len(results)} cases ran to their end", file=sys.stderr)
        return False
    return not counts[Verdict.FAILED]


def main() -> int:
    options = parse()
    results: list[Result] = []
    passes = True
    print(f"| Suite | {' | '.join(verdict.value.capitalize() for verdict in Verdict)} | ms for a case |")
    with (tempfile.TemporaryDirectory() as scratch, options.log.open("w") as log,
          ThreadPoolExecutor(options.jobs) as pool):
        for suite in SUITES:
            if options.names and suite.name not in options.names:
                continue
            for ended in pool.map(batches.run, plan(options, suite, Path(scratch))):
                for result in map(known.excuse, ended):
                    results.append(result)
                    show_case(result)
                    print(json.dumps({**asdict(result), "verdict": result.verdict.value}), file=log, flush=True)
            own = [result for result in results if result.suite == suite.name]
            show_row(suite.name, own)
            passes &= is_sound(suite.name, own)
    show_row("all", results)
    return int(not passes)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except SetupError as error:
        sys.exit(f"dev: error: {error}")
