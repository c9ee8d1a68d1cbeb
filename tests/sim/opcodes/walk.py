"""Machine code for every opcode of every encoding, and what LLVM's disassembler makes of it.

The layouts are those of the chapter "Microcode Formats" in AMD's manuals. Which opcodes exist is left to LLVM.
"""

import itertools
import os
import re
import subprocess
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

VGPR = 256  # the first one, in a source field of nine bits
NO_OPERATION = bytes.fromhex("000080bf")


@dataclass(frozen=True)
class Encoding:
    generations: Sequence[int]
    fixed: int
    opcode_shift: int
    opcode_bits: int
    fields: Sequence[int]  # each is an operand or a modifier, which some opcodes lack
    size: int = 8
    always: Sequence[int] = (0,)  # one of these is set


def at(shift: int, value: int) -> int:
    return value << shift


ALL, GCN, RDNA = range(8, 13), (8, 9), (10, 11, 12)
VOP3_FIELDS = (at(0, 32), at(32, VGPR + 64), at(41, VGPR + 96), at(50, VGPR + 128), at(8, 8))
# For the opcodes that take a scalar where the rest take a vector.
VOP3_SCALARS = ((at(0, 32), at(32, VGPR + 64), at(41, 16), at(50, 24)), (at(0, 32), at(32, 8), at(41, 16)),
                (at(0, 32), at(32, VGPR + 64), at(41, VGPR + 96), at(50, 24), at(8, 8)),
                (at(0, 126), at(32, VGPR + 64), at(41, VGPR + 96)))
VOP3P_FIELDS = (*VOP3_FIELDS[:4], at(14, 1) | at(59, 3))
DS_FIELDS = (at(32, 4), at(40, 64), at(48, 96), at(56, 32), at(0, 0x0804))
FLAT_FIELDS = (at(32, 4), at(40, 64), at(56, 32))
BUFFER_FIELDS = (at(32, 4), at(40, 32), at(48, 2), at(56, 16), at(14, 1))
IMAGE = at(8, 1) | at(32, 4) | at(40, 32) | at(48, 8)

ENCODINGS = (
    Encoding(ALL, 0x80000000, 23, 7, (at(16, 32), at(8, 16), at(0, 8)), 4),  # SOP2, SOPK
    Encoding(ALL, 0xBE800000, 8, 8, (at(16, 32), at(0, 8)), 4, (0, 125, 193)),  # SOP1
    Encoding(ALL, 0xBF000000, 16, 7, (at(8, 16), at(0, 8)), 4),  # SOPC
    Encoding(ALL, 0xBF800000, 16, 7, (), 4),  # SOPP
    Encoding(GCN, 0xC0000000, 18, 8, (at(6, 32), at(0, 4), at(17, 1), at(16, 1))),  # SMEM
    Encoding((10, 11), 0xF4000000, 18, 8, (at(6, 32), at(0, 4), at(57, 16), at(16, 1))),
    Encoding((12,), 0xF4000000, 13, 8, (at(6, 32), at(0, 4), at(57, 16))),
    Encoding(ALL, 0, 25, 6, (at(17, 32), at(9, 96), at(0, VGPR + 64)), 4),  # VOP2
    Encoding(ALL, 0x7E000000, 9, 8, (at(17, 32), at(0, VGPR + 64)), 4),  # VOP1
    Encoding(ALL, 0x7C000000 | at(9, 96) | at(0, VGPR + 64), 17, 8, (), 4),  # VOPC
    *(Encoding(generations, fixed, 16, 10, fields)
      for generations, fixed in ((GCN, 0xD0000000), (RDNA, 0xD4000000)) for fields in (VOP3_FIELDS, *VOP3_SCALARS)),
    Encoding((9,), 0xD3800000, 16, 7, (*VOP3P_FIELDS, at(15, 1))),
    Encoding((9,), 0xD3AC0000 | at(32, VGPR + 8) | at(41, VGPR + 9) | at(64, 0xD3800820)  # a scaled MFMA
             | at(96, VGPR + 64) | at(105, VGPR + 96) | at(114, VGPR + 128), 80, 7, (), 16),
    Encoding(RDNA, 0xCC000000, 16, 8, VOP3P_FIELDS),
    Encoding((11, 12), 0xC8000000 | at(0, VGPR + 64) | at(32, VGPR + 65) | at(56, 32) | at(49, 20), 17, 9,  # VOPD
             (at(9, 96), at(41, 97))),
    Encoding((11, 12), 0xCD000000, 16, 7, VOP3_FIELDS[:4]),  # VINTERP
    Encoding((11, 12), 0xCE000000, 20, 2, (), 4),  # LDSDIR
    Encoding(GCN, 0xD4000000, 16, 2, (), 4),  # VINTRP
    Encoding((10,), 0xC8000000, 16, 2, (), 4),
    Encoding(GCN, 0xC4000000, 0, 0, ()),  # EXP
    Encoding(RDNA, 0xF8000000, 0, 0, ()),
    Encoding(GCN, 0xD8000000, 17, 8, DS_FIELDS, always=(0, at(16, 1))),
    Encoding(RDNA, 0xD8000000, 18, 8, DS_FIELDS, always=(0, at(17, 1))),
    Encoding(GCN, 0xDC000000, 18, 7, (*FLAT_FIELDS, at(16, 1)),
             always=(0, at(14, 1) | at(48, 127), at(14, 2) | at(48, 127))),
    Encoding((10,), 0xDC000000 | at(48, 125), 18, 7, (*FLAT_FIELDS, at(16, 1)), always=(0, at(14, 1), at(14, 2))),
    Encoding((11,), 0xDC000000 | at(48, 124), 18, 7, (*FLAT_FIELDS, at(14, 1)), always=(0, at(16, 1), at(16, 2))),
    Encoding((12,), 0xEC00007C, 14, 8, (at(32, 32), at(55, 64), at(64, 4), at(52, 1)), 12, (0, at(24, 1), at(24, 2))),
    Encoding((8, 9, 10, 11), 0xE0000000, 18, 8, BUFFER_FIELDS, always=(0, at(16, 1))),  # MUBUF
    Encoding(GCN, 0xE8000000 | at(19, 0x74), 15, 4, BUFFER_FIELDS),  # MTBUF
    Encoding((11,), 0xE8000000 | at(19, 22), 15, 4, BUFFER_FIELDS),
    Encoding((10,), 0xE8000000 | at(19, 22), 16, 3, BUFFER_FIELDS, always=(0, at(53, 1))),
    Encoding((12,), 0xC4000000, 14, 8, (at(0, 16), at(32, 32), at(41, 8), at(52, 1), at(55, 22)), 12),
    Encoding((8, 9, 10), 0xF0000000 | IMAGE, 18, 7, (at(53, 4), at(9, 1), at(9, 7)), always=(0, 1)),  # MIMG
    Encoding((11,), 0xF0000000 | IMAGE, 18, 8, (at(58, 4), at(9, 1), at(9, 7))),
    Encoding((12,), at(22, 1) | at(32, 32) | at(41, 32) | at(64, 0x07060504), 14, 8, (at(55, 16), at(23, 1)), 12,
             (0xD0000000, 0xE4000000)),
)


@dataclass(frozen=True)
class Line:
    text: str
    code: bytes

    @property
    def mnemonic(self) -> str:
        return self.text.split()[0]


def candidates(generation: int) -> Iterator[bytes]:
    """Each opcode, with each choice of its encoding's fields."""
    for encoding in ENCODINGS:
        if generation in encoding.generations:
            choices = itertools.product(encoding.always, *((field, 0) for field in encoding.fields))
            operands = {sum(choice) for choice in choices}
            for opcode, bits in itertools.product(range(1 << encoding.opcode_bits), sorted(operands, reverse=True)):
                yield (encoding.fixed | bits | opcode << encoding.opcode_shift).to_bytes(encoding.size, "little")


def run_llvm(llvm: int, processor: str, options: Sequence[str], inputs: Sequence[str],
             mark: str) -> list[tuple[str, bytes]]:
    """The first instruction that llvm-mc prints for each input, or nothing. A mark after each keeps them apart."""
    command = [f"llvm-mc-{llvm}", "-triple=amdgcn-amd-amdhsa", f"-mcpu={processor}", *options, "-show-encoding"]
    process = subprocess.run(command, input="".join(f"{text}\n{mark}\n" for text in inputs), text=True,
                             stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
                             env={**os.environ, "LLVM_DISABLE_SYMBOLIZATION": "1"})
    if process.returncode < 0:  # some codes that are no instruction crash it, and its output is then lost
        halves = (inputs[:len(inputs) // 2], inputs[len(inputs) // 2:]) if len(inputs) > 1 else ()
        return [found for half in halves for found in run_llvm(llvm, processor, options, half, mark)] or [("", b"")]
    *listings, _ = re.split(r"s_nop 0x77 .*", process.stdout)
    found = (re.search(r"(\w.*?) *; encoding: \[(.*)\]", listing) for listing in listings)
    return [(match[1], bytes.fromhex(re.sub("0x|,", "", match[2]))) if match else ("", b"") for match in found]


def disassemble(llvm: int, processor: str, codes: Iterable[bytes], options: Sequence[str] = ()) -> list[Line]:
    """Leaves out what is no instruction. The padding serves as a literal constant."""
    padded = [code + NO_OPERATION for code in codes]
    inputs = [f"[{' '.join(map(hex, code))}]" for code in padded]
    found = run_llvm(llvm, processor, ["-disassemble", *options], inputs, "[0x77 0 0x80 0xbf]")
    return [Line(text, code[:len(again)]) for (text, again), code in zip(found, padded) if text and "/*" not in text]


def assemble(llvm: int, processor: str, lines: Sequence[Line], options: Sequence[str] = ()) -> list[bytes]:
    """Gives no bytes for a line that is refused."""
    return [code for _, code in run_llvm(llvm, processor, options, [line.text for line in lines], "s_nop 0x77")]


def richness(line: Line) -> tuple[int, int, int, int]:
    """An example is better with more registers, above all vector ones, and with fewer modifiers and stray bits."""
    registers = set(re.findall(r"\b[vsa]\[?[1-9]\d*", line.text))
    vectors = sum(name[0] == "v" for name in registers)
    return len(registers), vectors, -len(line.text.split()), -int.from_bytes(line.code, "little").bit_count()


def examples(llvm: int, processor: str, generation: int) -> list[Line]:
    """One instruction for each mnemonic that LLVM knows on that processor."""
    best: dict[str, Line] = {}
    for line in disassemble(llvm, processor, candidates(generation)):
        if re.search("cmpswap .* dmask:0x1", line.text):  # printed, though it has no room for two values
            continue
        key = " ".join(re.findall(r"v_dual_\w+", line.text)) or line.mnemonic
        if key not in best or richness(line) > richness(best[key]):
            best[key] = line
    return list(best.values())
