"""The suites, where Debian's packages put them."""

import csv
import json
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from tests.libraries import googletest, rocblas
from tests.libraries.suite import Batch, Draw, Suite, Verdict

ROCM_TESTS = Path("/usr/libexec/rocm")
GGML_TESTS = "/usr/libexec/x86_64-linux-gnu/llama.cpp-tests/test-backend-ops"
GGML_BACK_END = {"GGML_BACKEND_PATH": "/usr/lib/x86_64-linux-gnu/ggml/backends0/libggml-hip.so",
                 "OMP_WAIT_POLICY": "passive"}
GGML_ENDING = re.compile(r"  ([A-Z][A-Z0-9_]*\(.*\)): (?:.*\x1b\[[0-9;]*m)?(OK|FAIL|not supported)")
GGML_VERDICTS = {"OK": Verdict.PASSED, "FAIL": Verdict.FAILED, "not supported": Verdict.SKIPPED}
PIGLIT = Path("/usr/lib/x86_64-linux-gnu/piglit")
PIGLIT_VERDICTS = {"pass": Verdict.PASSED, "skip": Verdict.SKIPPED}


def draw_programs(package: str, draw: Draw) -> list[Batch]:
    programs = sorted((ROCM_TESTS / package).glob("test_*"))
    return googletest.draw_among(draw, [Batch(program.name, [str(program)]) for program in programs])


def draw_rocfft(draw: Draw) -> list[Batch]:
    command = [str(ROCM_TESTS / "librocfft0-tests/rocfft-test"), "--emulation", "smoke", "--seed", "1"]
    program = Batch("rocfft-test", [*command, "--skip_runtime_fails", "0"],
                    environment={"ROCFFT_RTC_CACHE_PATH": str(draw.folder / "kernels.db")})
    smoke = [case for case in googletest.list_cases(draw, program) if case.startswith("emulation_")]
    return [replace(program, cases=draw.pick(smoke))]


def draw_ggml(draw: Draw) -> list[Batch]:
    """Each operation gets an equal chance, but for the matrix products, which make up a third."""
    listing = Batch("test-backend-ops", [GGML_TESTS, "support", "-b", "ROCm0", "--output", "csv"], (), GGML_BACK_END)
    rows = [row for row in csv.DictReader(draw.output_of(listing).splitlines()) if row["supported"] == "1"]
    cases = {f"{row['op_name']}({row['op_params']})": row["op_name"] for row in rows}
    operations: dict[str, list[str]] = {}
    for case, operation in cases.items():
        operations.setdefault(operation, []).append(case)
    choices = list(operations) + ["MUL_MAT"] * (len(operations) // 2)
    picked: set[str] = set()
    while len(picked) < min(draw.count, len(cases)):
        picked.add(draw.random.choice(operations[draw.random.choice(choices)]))
    command = [GGML_TESTS, "test", "-b", "ROCm0"]
    return [replace(listing, command=command, cases=[case for case in cases if case in picked])]


def select_ggml(cases: Sequence[str]) -> list[str]:
    return ["-o", ",".join(cases)]


def read_ggml(line: str) -> tuple[str, Verdict] | None:
    found = GGML_ENDING.search(line)
    return (found[1], GGML_VERDICTS[found[2]]) if found else None


def draw_piglit(draw: Draw) -> list[Batch]:
    """Draws whole programs, each of which has several cases."""
    files = [*PIGLIT.glob("tests/cl/program/execute/**/*.cl"), *PIGLIT.glob("generated_tests/cl/**/*.cl")]
    picked = draw.pick(sorted(map(str, files)))
    return [Batch(Path(file).name, [str(PIGLIT / "bin/cl-program-tester"), file]) for file in picked]


def read_piglit(line: str) -> tuple[str, Verdict] | None:
    if not line.startswith('PIGLIT: {"subtest"'):
        return None
    [(name, result)] = json.loads(line.removeprefix("PIGLIT: "))["subtest"].items()
    return name, PIGLIT_VERDICTS.get(result, Verdict.FAILED)


SUITES = [
    *rocblas.SUITES,
    Suite("rocprim", 150, partial(draw_programs, "librocprim-tests"), googletest.select, googletest.read),
    Suite("hipcub", 80, partial(draw_programs, "libhipcub-tests"), googletest.select, googletest.read),
    Suite("rocfft", 45, draw_rocfft, googletest.select, googletest.read, seconds=60),
    Suite("ggml", 400, draw_ggml, select_ggml, read_ggml),
    Suite("piglit", 40, draw_piglit, lambda cases: [], read_piglit),
]
