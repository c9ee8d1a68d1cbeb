"""What the benchmark and conformance runners share: paths, options and the discovery of their parts."""

import argparse
import importlib
import os
import pkgutil
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType
from typing import TypeVar

ROOT = Path(__file__).resolve().parents[2]

T = TypeVar("T")


class SetupError(Exception):
    """The run cannot go on, for a reason that the message gives in full."""


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def sample(items: Sequence[T], count: int | None) -> list[T]:
    """At most `count` evenly spread items, the same ones on every run."""
    if count is None or count >= len(items):
        return list(items)
    return [items[index * len(items) // count] for index in range(count)]


def discover(package: str) -> dict[str, ModuleType]:
    """The package's modules that define run(), by name."""
    names = [found.name for found in pkgutil.iter_modules(importlib.import_module(package).__path__)]
    modules = {name: importlib.import_module(f"{package}.{name}") for name in names if name != "__main__"}
    return {name: module for name, module in modules.items() if hasattr(module, "run")}


class Runner(argparse.ArgumentParser):
    """The command line of a package with one module for each NAME."""

    def __init__(self, verb: str) -> None:
        self.modules = discover(f"tests.{verb}")
        summaries = [
            f"  {name:12}{(module.__doc__ or name).splitlines()[0]}" for name, module in self.modules.items()
        ]
        super().__init__(
            prog=f"./dev {verb}",
            epilog="\n".join(["names:", *summaries]),
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        self.add_argument("names", nargs="*", metavar="NAME", help="what to run (default: all)")
        self.add_argument("--hsacc", type=Path, default=ROOT / "build/bin/hsacc", metavar="PATH")
        self.add_argument("-j", "--jobs", type=positive, default=len(os.sched_getaffinity(0)), metavar="N")

    def parse(self) -> tuple[argparse.Namespace, list[ModuleType]]:
        options = self.parse_intermixed_args()
        for name in options.names:
            if name not in self.modules:
                self.error(f"unknown name '{name}'; choose from {', '.join(self.modules)}")
        if not options.hsacc.is_file():
            self.error(f"'{options.hsacc}' does not exist; './dev build' makes it")
        options.hsacc = options.hsacc.resolve()
        return options, [self.modules[name] for name in options.names or self.modules]
