"""Changes to the opcode of one arithmetic instruction in a gfx906 code object. LLVM's tools do the decoding."""

import random
import re
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tests.support.project import SetupError

TARGET = "gfx906"

# Moves, selects, comparisons, conversions and the logic on 64-bit lane masks are not arithmetic.
ARITHMETIC = re.compile(
    r"[sv]_(pk_)?(add|sub|mul|mad|mac|fma|div|min|max|med3|abs|lshl|lshr|ashr|bfe|xad"
    r"|rcp|rsq|sqrt|exp|log|ldexp|frexp|rndne|floor|ceil|trunc|fract|sin|cos"
    r"|(and|or|xor|not|and_or|or3)_b32)"
)


@dataclass(frozen=True)
class Encoding:
    prefix: str  # the leading bits of the first word
    opcode_shift: int
    opcode_bits: int


# From the Vega ISA manual. A prefix comes before any shorter one that it starts with.
ENCODINGS = {
    "SOP1": Encoding("101111101", 8, 8),
    "SOPK": Encoding("1011", 23, 5),
    "SOP2": Encoding("10", 23, 7),
    "VOP3P": Encoding("110100111", 16, 7),
    "VOP3": Encoding("110100", 16, 10),
    "VOP1": Encoding("0111111", 9, 8),
    "VOP2": Encoding("0", 25, 6),
}


@dataclass(frozen=True)
class Instruction:
    text: str
    code: bytes


@dataclass(frozen=True)
class Site:
    binary: Path
    address: int
    offset: int  # in the file
    instruction: Instruction


@dataclass(frozen=True)
class Mutant:
    site: Site
    replacement: Instruction

    def patched(self) -> bytes:
        content, start = self.site.binary.read_bytes(), self.site.offset
        end = start + len(self.replacement.code)
        if content[start:end] != self.site.instruction.code:
            raise SetupError(f"'{self.site.instruction.text}' is not at {start:#x} in '{self.site.binary}'")
        return content[:start] + self.replacement.code + content[end:]


def llvm(tool: str, *arguments: str, text: str = "") -> str:
    """Its status is not checked: llvm-mc fails whenever one of many words is not an instruction."""
    process = subprocess.run([f"{tool}-15", *arguments], input=text, capture_output=True, text=True)
    if process.returncode < 0 or not process.stdout:
        raise SetupError(f"{tool}-15 failed: {process.stderr[-400:]}")
    return process.stdout


def arithmetic_sites(binary: Path) -> list[Site]:
    section = re.search(r"\.text +PROGBITS +(\w+) (\w+)", llvm("llvm-readelf", "--sections", str(binary)))
    if not section:
        raise SetupError(f"'{binary}' has no .text section")
    bias = int(section[1], 16) - int(section[2], 16)
    listing = llvm("llvm-objdump", "--disassemble", f"--mcpu={TARGET}", str(binary))
    sites = []
    for text, address, words in re.findall(r"^\t(.*?) *// (\w+):((?: [0-9A-F]{8})+)", listing, re.MULTILINE):
        if ARITHMETIC.match(text):
            code = b"".join(int(word, 16).to_bytes(4, "little") for word in words.split())
            sites.append(Site(binary, int(address, 16), int(address, 16) - bias, Instruction(text, code)))
    return sites


def encoding_of(word: int) -> Encoding | None:
    return next((each for each in ENCODINGS.values() if f"{word:032b}".startswith(each.prefix)), None)


def with_other_opcodes(instruction: Instruction) -> list[bytes]:
    word = int.from_bytes(instruction.code[:4], "little")
    encoding = encoding_of(word)
    if not encoding:
        raise SetupError(f"the encoding of '{instruction.text}' is unknown")
    count, shift = 1 << encoding.opcode_bits, encoding.opcode_shift
    words = [word & ~((count - 1) << shift) | opcode << shift for opcode in range(count)]
    others = [other for other in words if other != word and encoding_of(other) == encoding]
    return [other.to_bytes(4, "little") + instruction.code[4:] for other in others]


def replacements(instruction: Instruction) -> list[Instruction]:
    """The arithmetic instructions of the same encoding and size that differ in the opcode alone."""
    codes = with_other_opcodes(instruction)
    blocks = "".join(f"[{' '.join(map(hex, code))}]\n" for code in codes)
    flags = ("--disassemble", "--show-encoding", "--triple=amdgcn-amd-amdhsa", f"--mcpu={TARGET}")
    lines = re.findall(r"^\t(.*?) *; encoding: \[(.*)\]", llvm("llvm-mc", *flags, text=blocks), re.MULTILINE)
    texts = {bytes(int(byte, 16) for byte in code.split(",")): text for text, code in lines}
    found = [Instruction(texts[code], code) for code in codes if code in texts]
    # LLVM marks an invalid operand with a comment.
    return [each for each in found if ARITHMETIC.match(each.text) and "/*" not in each.text]


def draw(sites: Sequence[Site], count: int, seed: int) -> list[Mutant]:
    """Every site is equally likely, and so is each of its replacements."""
    generator = random.Random(seed)
    mutants = []
    for site in generator.sample(sites, min(count, len(sites))):
        choices = replacements(site.instruction)
        if not choices:
            raise SetupError(f"no other opcode fits '{site.instruction.text}'")
        mutants.append(Mutant(site, generator.choice(choices)))
    return mutants
