"""Every field that `hsacc inspect` prints about a program agrees with llvm-readelf."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tests.conformance.sweep import Case, Result, Verdict, compile_all, execute, first_error, judge_failure

Fields = dict[str, Any]

# hsacc's key: the metadata's key, and the value when it is absent.
KERNEL_FIELDS: dict[str, tuple[str, Any]] = {
    "name": ("name", None),
    "kind": ("kind", "normal"),
    "language": ("language", None),
    "sgprs": ("sgpr_count", 0),
    "vgprs": ("vgpr_count", 0),
    "agprs": ("agpr_count", 0),
    "sgpr_spills": ("sgpr_spill_count", 0),
    "vgpr_spills": ("vgpr_spill_count", 0),
    "lds": ("group_segment_fixed_size", 0),
    "scratch": ("private_segment_fixed_size", 0),
    "wave_size": ("wavefront_size", 0),
    "max_group_size": ("max_flat_workgroup_size", 0),
    "required_group_size": ("reqd_workgroup_size", None),
    "kernarg_size": ("kernarg_segment_size", 0),
    "kernarg_align": ("kernarg_segment_align", 0),
    "uses_dynamic_stack": ("uses_dynamic_stack", False),
}
ARGUMENT_FIELDS: dict[str, tuple[str, Any]] = {
    "name": ("name", None),
    "type": ("type_name", None),
    "kind": ("value_kind", None),
    "address_space": ("address_space", None),
    "access": ("access", None),
    "offset": ("offset", 0),
    "size": ("size", 0),
    "const": ("is_const", False),
}


def scalar(text: str) -> Any:
    if re.fullmatch(r"\d+|true|false", text):
        return json.loads(text)
    return text.removeprefix("!str ").strip("'")


def read_kernels(notes: str) -> list[Fields]:
    """Reads llvm-readelf's YAML by its fixed indentation."""
    kernels: list[Fields] = []
    key = ""
    for line in notes.splitlines():
        if match := re.fullmatch(r"  ([- ]) \.(\w+): *(.*)", line):
            if match[1] == "-":
                kernels.append({})
            key = match[2]
            kernels[-1][key] = scalar(match[3]) if match[3] not in ("", "[]") else []
        elif match := re.fullmatch(r"      ([- ]) \.(\w+): *(.*)", line):
            if match[1] == "-":
                kernels[-1][key].append({})
            kernels[-1][key][-1][match[2]] = scalar(match[3])
        elif match := re.fullmatch(r"      - (\d+)", line):
            kernels[-1][key].append(int(match[1]))
    return kernels


def translate(fields: Fields, table: dict[str, tuple[str, Any]]) -> Fields:
    return {ours: fields.get(theirs, absent) for ours, (theirs, absent) in table.items()}


def expected_kernel(kernel: Fields) -> Fields:
    arguments = [translate(argument, ARGUMENT_FIELDS) for argument in kernel.get("args", [])]
    return {
        **translate(kernel, KERNEL_FIELDS),
        "arguments": [{**argument, "hidden": argument["kind"].startswith("hidden_")} for argument in arguments],
        "uses_hostcall": any(argument["kind"] == "hidden_hostcall_buffer" for argument in arguments),
    }


def first_match(pattern: str, text: str) -> str:
    match = re.search(pattern, text)
    return match[1] if match else ""


def differences(case: Case, path: Path) -> Iterator[str]:
    ours = execute(case, [str(case.hsacc), "inspect", "--json", str(path)])
    if ours.returncode != 0:
        yield first_error(ours)
        return
    [found] = json.loads(ours.stdout)["objects"]
    theirs = execute(case, ["llvm-readelf-22", "--file-header", "--notes", "-p", ".comment", str(path)]).stdout
    kernels = [expected_kernel(kernel) for kernel in read_kernels(theirs)]
    expected = {
        "target": first_match(r"amdhsa\.target: *'?amdgcn-amd-amdhsa--([^'\s]+)", theirs),
        "code_object_version": int(first_match(r"ABI Version: *(\d+)", theirs)) + 2,
        "size": path.stat().st_size,
    }
    if not found["compiler"] or any(name not in theirs for name in found["compiler"].split("; ")):
        yield f"the compiler '{found['compiler']}' is not in .comment"
    if not kernels or len(kernels) != len(found["kernels"]):
        yield f"{len(found['kernels'])} kernels, not {len(kernels)}"
    for want, got in [(expected, found), *zip(kernels, found["kernels"])]:
        yield from (f"{key} is {got[key]}, not {value}" for key, value in want.items() if got[key] != value)


def run(case: Case) -> Iterator[Result]:
    outputs = compile_all(case, ("-cl-kernel-arg-info",))
    path = case.scratch / "inspected.hsaco"
    for program in case.programs:
        if program not in outputs:
            yield judge_failure(case, program)
            continue
        path.write_bytes(outputs[program])
        reason = next(differences(case, path), "")
        yield Result(program, Verdict.FAILED if reason else Verdict.PASSED, reason)
