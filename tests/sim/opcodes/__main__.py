"""Holds the table of opcodes against LLVM's.

Each mnemonic that LLVM knows must run, unless refused.json says why not, and touch only the registers that its roles
name. Each row must be reached. The portable code and each LLVM's text must give the same bits.
"""

import fnmatch
import json
import os
import random
import re
import subprocess
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from tests.sim.opcodes.walk import Line, assemble, disassemble, examples

NEWEST = 22


@dataclass(frozen=True)
class Processor:
    name: str
    generation: int
    older_llvms: Sequence[int] = ()


PROCESSORS = (
    Processor("gfx803", 8, (15,)),
    Processor("gfx900", 9),
    Processor("gfx908", 9, (15,)),
    Processor("gfx90a", 9),
    Processor("gfx942", 9, (19,)),
    Processor("gfx950", 9),
    Processor("gfx1012", 10),
    Processor("gfx1030", 10, (15, 19)),
    Processor("gfx1151", 11, (19,)),
    Processor("gfx1201", 12, (19,)),
)
REFUSED = [pattern for patterns in json.loads(Path(__file__).with_name("refused.json").read_text()).values()
           for pattern in patterns]


class Walk:
    def __init__(self, program: str) -> None:
        self.program = program
        self.rows: set[str] = set()
        self.patterns: set[str] = set()
        self.problems: list[str] = []

    def run(self, processor: Processor, lines: Sequence[Line], lanes: int, portable: bool = False) -> list[str]:
        text = "".join(f"{line.code.hex()} {line.text}\n" for line in lines)
        environment = {**os.environ, "HSACC_SIM_PORTABLE": str(int(portable))}
        command = [self.program, processor.name, str(lanes)]
        return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True,
                              env=environment).stdout.splitlines()

    def complain(self, processor: Processor, line: Line, problem: str) -> None:
        self.problems.append(f"{processor.name}: {line.text} [{line.code.hex()}]: {problem}")

    def judge(self, processor: Processor, line: Line, answer: str, lanes: int) -> None:
        verdict, row = answer.split()[:2]
        patterns = [p for p in REFUSED if fnmatch.fnmatch(re.sub("_e(32|64)$", "", line.mnemonic), p)]
        self.rows.add(row)
        self.patterns.update(patterns)
        is_illegal = lanes == 64 and " :: " in line.text
        if verdict != ("refused" if patterns or is_illegal else "runs"):
            self.complain(processor, line, f"{answer}, in wave{lanes}")

    def compare(self, processor: Processor, lines: Sequence[Line], expected: Sequence[str], found: Sequence[str],
                cause: str) -> None:
        for line, one, other in zip(lines, expected, found, strict=True):
            if one != other:
                self.complain(processor, line, f"{one}, but {other} {cause}")

    def try_mnemonics(self, processor: Processor, lines: Sequence[Line]) -> None:
        for lanes in (32, 64) if processor.generation >= 10 else (64,):
            answers = self.run(processor, lines, lanes)
            for line, answer in zip(lines, answers, strict=True):
                self.judge(processor, line, answer, lanes)
            self.compare(processor, lines, answers, self.run(processor, lines, lanes, True), "in the portable code")

    def try_older_texts(self, processor: Processor, lines: Sequence[Line]) -> int:
        """Keeps the variations whose newest text assembles to the same bytes, and so has lost nothing."""
        varied = disassemble(NEWEST, processor.name, variations(processor, lines))
        whole = [line for line, code in zip(varied, assemble(NEWEST, processor.name, varied)) if code == line.code]
        lanes = 32 if processor.generation >= 10 else 64
        answers = dict(zip((line.code for line in whole), self.run(processor, whole, lanes)))
        for line in whole:
            if answers[line.code].split()[0] not in ("runs", "refused"):
                self.complain(processor, line, answers[line.code])
        for llvm in processor.older_llvms:
            older = [line for line in disassemble(llvm, processor.name, answers) if line.code in answers]
            expected = [answers[line.code] for line in older]
            self.compare(processor, older, expected, self.run(processor, older, lanes), f"from LLVM {llvm}'s text")
        return len(whole)


def variations(processor: Processor, lines: Sequence[Line]) -> Iterator[bytes]:
    """Makes the first source a constant, and sets the bits that pick halves and signs."""
    generator = random.Random(1)
    narrow = [line for line in lines if re.match(r"v_\w*(16|8)", line.text) and not re.search("mma|mfma", line.text)]
    with_constants = [Line(re.sub(r"\bv64(\.l)?", constant, line.text, count=1), b"") for line in narrow
                      for constant in ("1.0", "-1", "0x3c003c00", "0x3b333333", "0x1234")]
    for code in [line.code for line in narrow] * 3 + assemble(NEWEST, processor.name, with_constants):
        word = int.from_bytes(code, "little")
        bits = (8, 11, 12, 13, 14, 61) if word >> 31 & 1 else (16, 24, *[7] * (word >> 8 & 1))
        if code:
            yield (word ^ sum(1 << bit for bit in bits if generator.random() < 0.3)).to_bytes(len(code), "little")


def main() -> int:
    walk = Walk(sys.argv[1])
    for processor in PROCESSORS:
        lines = examples(NEWEST, processor.name, processor.generation)
        walk.try_mnemonics(processor, lines)
        varied = walk.try_older_texts(processor, lines)
        print(f"{processor.name}: {len(lines)} forms of instructions, and {varied} variations", flush=True)
    rows = subprocess.run([walk.program], stdout=subprocess.PIPE, text=True, check=True).stdout.split()
    walk.problems += [f"no instruction reaches the row {row}" for row in rows if row not in walk.rows]
    walk.problems += [f"LLVM has no {pattern}" for pattern in REFUSED if pattern not in walk.patterns]
    print(*walk.problems, f"{len(rows)} rows, {len(walk.problems)} problems", sep="\n")
    return bool(walk.problems)


sys.exit(main())
