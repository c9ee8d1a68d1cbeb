"""Runs the benchmarks. A benchmark is a module here with run(settings: Settings) -> str, in Markdown."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from tests.bench.measure import Settings, describe_machine
from tests.support.project import Runner, SetupError, positive


def main() -> None:
    runner = Runner("bench")
    runner.add_argument("--quick", action="store_true", help="take a sample of the work, and fewer repeats")
    runner.add_argument("--repeats", type=positive, metavar="N", help="instead of each row's own number")
    runner.add_argument("--baseline", type=Path, metavar="PATH", help="another hsacc, for `simulate` to compare with")
    runner.add_argument("--only", choices=runner.modules, help=argparse.SUPPRESS)
    options, benchmarks = runner.parse()
    benchmarks = [runner.modules[options.only]] if options.only else benchmarks
    print(describe_machine())
    for benchmark in benchmarks:
        with tempfile.TemporaryDirectory(prefix="hsacc-bench-") as folder:
            os.environ["HSACC_CACHE_DIR"] = f"{folder}/cache"
            settings = Settings(options.hsacc, options.jobs, options.quick, options.repeats, Path(folder),
                                options.baseline)
            print(f"\n## {benchmark.__name__.rpartition('.')[2]}\n\n{benchmark.run(settings)}", flush=True)


if __name__ == "__main__":
    try:
        main()
    except SetupError as error:
        sys.exit(f"bench: error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
