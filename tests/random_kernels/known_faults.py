"""The kernels that a toolchain is known to compile wrongly, from known_faults.json."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

TABLE = Path(__file__).with_name("known_faults.json")


@dataclass(frozen=True)
class Fault:
    name: str
    message: str  # a part of the one with which the case fails


@cache
def known_faults() -> dict[tuple[str, str], Fault]:
    """By toolchain and case, which is SEED/INDEX or a kernel of avoided.cl."""
    return {
        (toolchain, case): Fault(row["name"], message)
        for row in json.loads(TABLE.read_text())
        for toolchain, cases in row["cases"].items()
        for case, message in cases.items()
    }
