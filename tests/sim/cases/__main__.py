"""Runs the cases in this folder's .txt files, on the host's vectors and in the portable code.

    PROCESSOR...: INSTRUCTION[; INSTRUCTION] | WHAT IS SET -> WHAT MUST HOLD

Values are hexadecimal. Each side is a list of PLACE=VALUE, where a place is v3, v3[LANE], v[4:7], s3, vcc, m0, exec,
scc, mode, mem[BYTE] or lds[BYTE]. A vector register is set in each lane and read in lane 0; 4*lane+8 is a value too.
The last side may be `fails`. A processor may end in /64, for that wave size. A line that ends in a backslash goes on.
"""

import os
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from tests.sim.opcodes.walk import Line, assemble, disassemble

LLVM = 22
SCALARS = {"vcc": 106, "vcc_hi": 107, "m0": 124, "exec": 126, "exec_hi": 127}


@dataclass(frozen=True)
class Case:
    place: str
    instructions: list[str]
    given: list[str]
    expected: list[str]


def read_cases() -> dict[str, list[Case]]:
    cases = defaultdict(list)
    for path in sorted(Path(__file__).parent.glob("*.txt")):
        for line in path.read_text().replace("\\\n", " ").splitlines():
            if line and not line.startswith("#"):
                processors, instructions, given, expected = re.split(r": | \| ?|-> ", line)
                for processor in processors.split():
                    cases[processor].append(Case(f"{path.name}: {line}", instructions.split("; "), given.split(),
                                                 expected.split()))
    return cases


def words(assignment: str, lanes: int) -> Iterator[tuple[str, int]]:
    """Each word that it names, as run_cases wants it, with its value."""
    place, value = assignment.split("=")
    step, _, start = value.rpartition("*lane")
    if place in SCALARS:
        place = f"s{SCALARS[place]}"
    if span := re.fullmatch(r"v\[(\d+):(\d+)\]", place):
        for number in range(int(span[1]), int(span[2]) + 1):
            yield from words(f"v{number}={value}", lanes)
    elif register := re.fullmatch(r"([vs])(\d+)(?:\[(\d+)\])?", place):
        for lane in [int(register[3])] if register[3] else range(lanes if register[1] == "v" else 1):
            yield f"{register[1]} {register[2]} {lane}", int(step or "0", 16) * lane + int(start or "0", 16)
    else:
        name, _, byte = place.rstrip("]").partition("[")
        yield f"{name} {int(byte or '0', 16)} 0", int(value, 16)


def machine_code(processor: str, lanes: int, cases: list[Case]) -> dict[str, Line]:
    """The simulator gets what a disassembler prints, and not what the case has."""
    texts = sorted({text for case in cases for text in case.instructions})
    halves = ["-mattr=+real-true16"] * processor.startswith("gfx12")
    codes = assemble(LLVM, processor, [Line(text, b"") for text in texts], [f"-mattr=+wavefrontsize{lanes}", *halves])
    lines = {line.code: line for line in disassemble(LLVM, processor, filter(None, codes), halves)}
    if refused := [text for text, code in zip(texts, codes) if code not in lines]:
        sys.exit(f"LLVM does not take these for {processor}: {refused}")
    return {text: lines[code] for text, code in zip(texts, codes)}


def failures(program: str, machine: str, cases: list[Case]) -> Iterator[str]:
    target, _, size = machine.partition("/")
    processor = target.partition(":")[0]
    lanes = int(size or (32 if len(processor) > 6 else 64))
    code = machine_code(processor, lanes, cases)
    script, questions = [], []
    for case in cases:
        script.append("reset")
        script += [f"set {word} {value:x}" for given in case.given for word, value in words(given, lanes)]
        script += [f"run {code[text].code.hex()} {code[text].text}" for text in case.instructions]
        answers = [("scc 0 0", "fails")] if case.expected == ["fails"] else [
            (word, f"{value:x}") for expected in case.expected for word, value in words(expected, 1)]
        script += [f"get {word}" for word, _ in answers]
        questions += [(case, word, answer) for word, answer in answers]
    for portable in "01":
        output = subprocess.run([program, target, str(lanes)], input="\n".join(script) + "\n", stdout=subprocess.PIPE,
                                text=True, check=True, env={**os.environ, "HSACC_SIM_PORTABLE": portable}).stdout
        for (case, word, answer), found in zip(questions, output.split(), strict=True):
            if found != answer:
                yield f"{case.place}\n    on {machine}, {word} is {found}, not {answer}"


def main() -> int:
    cases = read_cases()
    found = dict.fromkeys(text for machine, own in cases.items() for text in failures(sys.argv[1], machine, own))
    print(*found, f"{sum(map(len, cases.values()))} cases, {len(found)} wrong values", sep="\n")
    return bool(found)


sys.exit(main())
