"""Runs kernels with `hsacc test`, from one file that holds their source, their inputs and the host's results."""

import json
import os
import shlex
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from tests.random_kernels import source, tree
from tests.random_kernels.evaluator import Evaluator
from tests.random_kernels.setups import Setup
from tests.random_kernels.value_types import Type, Value
from tests.support.project import SetupError

CONFIG = "[config]\nbuild_options: -cl-fp32-correctly-rounded-divide-sqrt\n"


@dataclass(frozen=True)
class Failure:
    is_of_build: bool
    message: str


def numbers(value: Value) -> str:
    return " ".join(repr(number) for elements in zip(*value) for number in elements)


def buffer(t: Type, value: Value) -> str:
    return f"buffer {t}[{len(value[0])}]"


def case_lines(kernel: tree.Kernel) -> Iterator[str]:
    results = Evaluator(kernel).results
    yield f"[test]\nkernel_name: {kernel.name}\nglobal_size: {kernel.items}\nlocal_size: {kernel.group_size}"
    for index, parameter in enumerate(source.parameters_of(kernel)):
        if isinstance(parameter, tree.Input):
            form = parameter.type if source.is_by_value(parameter) else buffer(parameter.type, parameter.data)
            yield f"arg_in: {index} {form} {numbers(parameter.data)}"
            continue
        t, start = (parameter.type, parameter.start) if isinstance(parameter, tree.Tally) else (parameter.value.type, 0)
        expected = results[parameter.name]
        yield f"arg_in: {index} {buffer(t, expected)} repeat {start}"
        yield f"arg_out: {index} {buffer(t, expected)} {numbers(expected)}"


@dataclass(frozen=True)
class Trial:
    hsacc: Path
    setup: Setup
    folder: Path

    def arguments(self, file: str) -> list[str]:
        return ["test", "--device=sim", *self.setup.flags(), file]

    def write(self, name: str, kernels: list[tree.Kernel]) -> Path:
        path = self.folder / f"{name}.cl"
        command = shlex.join(["hsacc", *self.arguments(path.name)])
        cases = "\n".join(line for kernel in kernels for line in case_lines(kernel))
        path.write_text(f"// {command}\n{source.program(kernels)}\n/*!\n{CONFIG}{cases}\n!*/\n")
        return path

    def test(self, path: Path) -> dict[str, Failure | None]:
        """By the name of each case."""
        done = subprocess.run(
            [self.hsacc, *self.arguments(path.name), "--json", "--no-cache", "-j1"],
            cwd=path.parent,
            env=os.environ | {"HSACC_CACHE_DIR": str(self.folder / "cache")},
            capture_output=True,
            text=True,
        )
        if not done.stdout:
            raise SetupError(f"hsacc ended with status {done.returncode} on {path.name}: {done.stderr.strip()}")
        (program,) = json.loads(done.stdout)["programs"]
        is_of_build = not program["device"]
        log = (program["log"] or "") if is_of_build else ""
        return {
            case["name"]: None if case["status"] == "passed" else Failure(is_of_build, f"{case['message']}\n{log}")
            for case in program["cases"]
        }

    def run(self, name: str, kernels: list[tree.Kernel]) -> list[Failure | None]:
        """A file that does not build is halved, until the kernels to blame stand alone."""
        path = self.write(name, kernels)
        outcomes = list(self.test(path).values())
        path.unlink()
        half = len(kernels) // 2
        if half and any(failure and failure.is_of_build for failure in outcomes):
            return self.run(name, kernels[:half]) + self.run(name, kernels[half:])
        if len(outcomes) != len(kernels):
            raise SetupError(f"{path.name} has {len(kernels)} cases, but hsacc reports {outcomes}")
        return outcomes
