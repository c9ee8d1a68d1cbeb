"""Makes random projects and edits them. Each build, with all shortcuts and one cache for all the projects, must
give what the plain route gives with no stored result or header: the same bytes, depfile and messages.
"""

import argparse
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, fields
from pathlib import Path
from random import Random

from tests.random_projects.project import Project
from tests.random_projects.texts import MINIATURE
from tests.support.project import positive

BUILDS = 6
# With its place, unless that is in the text which clang makes of the command line.
MESSAGE = re.compile(r"(?:^[^<\s]\S*:\d+:\d+: )?(?:warning|error): .*", re.MULTILINE)
# What -v shows of each route. A run that never takes one has proved nothing about it.
ROUTES = {
    "cache hits": r"cache hit for",
    "precompiled preambles": r"-include-pch .*-emit-obj|-include-pch .* -c ",
    "pieces from the cache": r"compiled, [1-9]\d* from the cache",
    "cut libraries": r"\.cut\.bc",
    "refused shortcuts": r"a shortcut is not taken",
}


@dataclass
class Outcome:
    status: int
    code: bytes
    dependencies: list[str]
    messages: list[str]


def build(hsacc: Path, project: Project, cache: Path, *flags: str) -> tuple[Outcome, str]:
    output, depfile = project.folder / "out.hsaco", project.folder / "out.d"
    output.unlink(missing_ok=True)
    done = subprocess.run(
        [hsacc, *project.arguments(), "-MD", "-o", output.name, *flags],
        cwd=project.folder,
        env=os.environ | {"HSACC_CACHE_DIR": str(cache)},
        capture_output=True,
        text=True,
    )
    if done.returncode != 0:
        return Outcome(done.returncode, b"", [], []), done.stderr
    dependencies = sorted(set(depfile.read_text().split()))
    return Outcome(0, output.read_bytes(), dependencies, sorted(set(MESSAGE.findall(done.stderr)))), done.stderr


def check(options: argparse.Namespace, scratch: Path, seed: int) -> Counter[str]:
    project = Project(Random(seed), scratch / str(seed) / "project", scratch / "miniature")
    counts = Counter([f"projects of {project.kind.value}"])
    edits: list[str] = []
    for _ in range(BUILDS):
        fast, steps = build(options.hsacc, project, scratch / "cache", "-v", "--time-report", "-j3")
        plain, _ = build(options.hsacc, project, scratch / "plain", "--no-cache", "--no-shortcuts", "-j1")
        counts["builds" if plain.status == 0 else "builds that fail on both routes"] += 1
        counts.update(route for route, sign in ROUTES.items() if re.search(sign, steps))
        if fast != plain:
            parts = [part.name for part in fields(Outcome) if getattr(fast, part.name) != getattr(plain, part.name)]
            print(f"seed {seed}, after [{', '.join(edits)}], differs in its {' and '.join(parts)}:")
            print(f"  in {project.folder}: hsacc {shlex.join(project.arguments())}")
            for line in sorted({*fast.dependencies, *fast.messages} ^ {*plain.dependencies, *plain.messages})[:6]:
                print(f"  only {'by default' if line in fast.dependencies + fast.messages else 'plain'}: {line}")
            sys.stdout.flush()
            return counts + Counter(["differences"])
        edits.append(project.edit())
    shutil.rmtree(project.folder.parent)
    return counts


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev projects", description=__doc__)
    parser.add_argument("--hsacc", type=lambda name: Path(name).resolve(), default="build/bin/hsacc")
    parser.add_argument("--count", type=positive, default=2000)
    parser.add_argument("--seed", type=int, default=1, help="of the first project; the next has the next number")
    parser.add_argument("--jobs", type=positive, default=os.cpu_count())
    parser.add_argument("--keep", action="store_true", help="leave the caches, and the projects that differ")
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    scratch = Path(tempfile.mkdtemp(prefix="hsacc-projects-")).resolve()
    try:
        for name, text in MINIATURE.items():
            path = scratch / "miniature" / "include" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
        seeds = range(options.seed, options.seed + options.count)
        with ThreadPoolExecutor(options.jobs) as pool:
            counts = sum(pool.map(lambda seed: check(options, scratch, seed), seeds), Counter[str]())
    finally:
        if not options.keep:
            shutil.rmtree(scratch)
    for name in sorted({*counts, *ROUTES, "differences"}):
        print(f"{counts[name]:7} {name}")
    is_telling = all(counts[route] for route in ROUTES) and counts["builds"] > counts["builds that fail on both routes"]
    if not is_telling:
        print("these projects are too few, or too broken, to try every route")
    return 0 if is_telling and not counts["differences"] else 1


if __name__ == "__main__":
    sys.exit(main())
