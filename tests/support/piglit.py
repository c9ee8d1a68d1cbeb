"""piglit's OpenCL execution programs, as far as compiling them goes."""

import os
import re
import shlex
from dataclasses import dataclass
from pathlib import Path

from tests.support.project import ROOT, SetupError

FOLDERS = ("tests/cl/program/execute", "generated_tests/cl")
PROGRAM_COUNT = 639  # in Debian 12's package
CASE_COUNT = 4080


@dataclass(frozen=True)
class Program:
    path: Path  # the file that describes the test
    source: Path
    build_options: tuple[str, ...]
    standard: str

    @property
    def flags(self) -> tuple[str, ...]:
        return ("-x", "cl", f"-cl-std={self.standard}", *self.build_options)


def read_config(path: Path) -> dict[str, str]:
    """The keys of the [config] section."""
    text = path.read_text(encoding="latin-1")
    section = re.search(r"^\s*\[config\](.*?)(?=^\s*\[|!\*/|\Z)", text, re.MULTILINE | re.DOTALL)
    if not section:
        raise SetupError(f"'{path}' has no [config] section")
    pairs = re.findall(r"^[ \t]*(\w+)[ \t]*:([^#\n]*)", section[1], re.MULTILINE)
    return {key: value.strip() for key, value in pairs}


def read_program(path: Path) -> Program:
    config = read_config(path)
    return Program(
        path=path,
        source=path.parent / config.get("program_source_file", path.name),
        build_options=tuple(shlex.split(config.get("build_options", ""))),
        standard="CL2.0" if int(config.get("clc_version_min", "10")) >= 20 else "CL1.2",
    )


def execution_programs() -> list[Program]:
    root = Path(os.environ.get("HSACC_PIGLIT", ROOT / "build/piglit")).resolve()
    paths = [
        path
        for folder in FOLDERS
        for path in sorted((root / folder).rglob("*"))
        if path.suffix in (".cl", ".program_test")
    ]
    if len(paths) != PROGRAM_COUNT:
        raise SetupError(
            f"'{root}' holds {len(paths)} piglit programs, not {PROGRAM_COUNT}; "
            "remove it and run './dev setup'"
        )
    return [read_program(path) for path in paths]
