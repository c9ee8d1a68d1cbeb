"""Each of piglit's execution programs compiles to a code object for the target."""

import re
import struct
from collections.abc import Iterator

from tests.conformance.sweep import Case, Result, Verdict, compile_all, judge_failure

ET_DYN = 3
EM_AMDGPU = 224


def defect(code: bytes, target: str) -> str | None:
    if code[:4] != b"\x7fELF" or code[16:20] != struct.pack("<HH", ET_DYN, EM_AMDGPU):
        return "the output is not a linked AMDGPU ELF file"
    processor = target.partition(":")[0]
    if not re.search(re.escape(f"amdgcn-amd-amdhsa--{processor}").encode() + rb"\b", code):
        return f"the output's metadata does not name {processor}"
    if b".kd\0" not in code:
        return "the output has no kernel descriptor"
    return None


def run(case: Case) -> Iterator[Result]:
    outputs = compile_all(case)
    for program in case.programs:
        if program not in outputs:
            yield judge_failure(case, program)
        elif reason := defect(outputs[program], case.target):
            yield Result(program, Verdict.FAILED, reason)
        else:
            yield Result(program, Verdict.PASSED)
