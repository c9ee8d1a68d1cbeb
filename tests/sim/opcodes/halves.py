"""Takes HSACC and PROCESSOR, and runs each instruction that can name the high half of a register.

LLVM 22 assembles the forms, since older disassemblers lose the halves, or see no instruction. An operand's high half
must act as its low half does once the register's halves are exchanged. Files are left in the current folder.
"""

import random
import re
import struct
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from tests.sim.opcodes.walk import VGPR, Line, assemble, at, disassemble

LLVM, OPTIONS = 22, ["-mattr=+real-true16"]
LANES, EXEC = 32, 126
REGISTERS = (2, 4, 6, 8)  # the result, and then the sources
RECORD = 16 * LANES  # bytes that a trial stores

KERNEL = """
kernel void halves(global const uint4 *in, global uint4 *out) {{
    __asm volatile({}
                   : : "{{v[12:15]}}"(in[get_local_id(0)]), "{{v16}}"((uint)get_local_id(0) * 16), "s"(out)
                   : "v2", "v3", "v4", "v5", "v6", "v8", "v17", "s2", "vcc", "memory");
}}
"""


def codes() -> Iterator[bytes]:
    """Each opcode of VOP1, VOP2, VOPC and VOP3. A comparison writes s2 or EXEC, and a selection reads s2."""
    result, first, second, third = REGISTERS
    for fixed, shift, count in ((0x7E000000 | at(17, result), 9, 128), (at(17, result) | at(9, second), 25, 62),
                                (0x7C000000 | at(9, second), 17, 256)):
        yield from ((fixed | at(shift, opcode) | VGPR + first).to_bytes(4, "little") for opcode in range(count))
    one = at(32, VGPR + first)
    two = one | at(41, VGPR + second)
    for fields in result | one, result | two, EXEC | two, result | two | at(50, VGPR + third), result | two | at(50, 2):
        yield from ((0xD4000000 | at(16, opcode) | fields).to_bytes(8, "little") for opcode in range(1024))


def low_forms(processor: str) -> list[str]:
    """Each also with a literal and with DPP. Those with a register that a trial does not set are left out."""
    forms = set()
    for line in disassemble(LLVM, processor, codes(), OPTIONS):
        shuffled = line.text.replace("_e32", "_dpp").replace("_e64", "_e64_dpp")
        forms |= {line.text, re.sub(r"v4(\.l)?", "0x3456", line.text),
                  f"{shuffled} row_shr:1", f"{shuffled} dpp8:[1,0,3,2,5,4,7,6]"}
    return sorted(form for form in forms if ".l" in form and not re.search(rf"\b(s0|v{EXEC})\b", form))


def choices(form: str) -> Iterator[str]:
    """The form itself, then with each half raised alone, and with all."""
    yield form
    yield from (form.replace(half, half[:-1] + "h") for half in re.findall(r"v\d+\.l", form))
    if form.count(".l") > 1:
        yield form.replace(".l", ".h")


def trial(line: Line) -> list[str]:
    """Stores the result, the first source, and the masks that a comparison may write."""
    turns = {number: 16 * (f"v{number}.h" in line.text) for number in REGISTERS}
    return [*(f"v_alignbit_b32 v{number}, v{12 + i}, v{12 + i}, {turns[number]}" for i, number in enumerate(REGISTERS)),
            "s_mov_b32 s2, 0x33333333", "s_mov_b32 vcc_lo, 0x55555555",
            ".byte " + ",".join(map(str, line.code)),
            "s_xor_b32 s2, s2, exec_lo", "s_mov_b32 exec_lo, -1",
            f"v_alignbit_b32 v2, v2, v2, {turns[2]}", f"v_alignbit_b32 v3, v4, v4, {turns[4]}",
            "v_mov_b32 v4, s2", "v_mov_b32 v5, vcc_lo",
            "global_store_b128 v16, v[2:5], %2", f"v_add_nc_u32 v16, {RECORD}, v16"]


def run(hsacc: str, processor: str, lines: list[Line]) -> list[bytes]:
    generator = random.Random(1)
    values = (0, 1, 3, 0x3C00, 0x4100, 0xC200, 0x3456, 0x7C00, 0x7E00)  # few, so that some are equal
    Path("in.bin").write_bytes(struct.pack(f"{8 * LANES}H", *generator.choices(values, k=8 * LANES)))
    Path("halves.cl").write_text(KERNEL.format("\n".join('"' + "\\n".join(trial(line)) + '\\n"' for line in lines)))
    subprocess.run([hsacc, "run", "--device=sim", f"-mcpu={processor}", "halves.cl", f"--global={LANES}",
                    f"--local={LANES}", "--arg=in:in.bin", f"--arg=out:out.bin:uchar[{RECORD * len(lines)}]"],
                   check=True)
    stored = Path("out.bin").read_bytes()
    return [stored[start:start + RECORD] for start in range(0, len(stored), RECORD)]


def main() -> int:
    hsacc, processor = sys.argv[1:]
    wanted = [Line(text, b"") for form in low_forms(processor) for text in choices(form)]
    lines = [Line(line.text, code) for line, code in zip(wanted, assemble(LLVM, processor, wanted, OPTIONS)) if code]
    found = dict(zip((line.text for line in lines), run(hsacc, processor, lines)))
    wrong = [text for text in found if found[text] != found[text.replace(".h", ".l")]]
    print(*wrong, f"{len(lines)} forms, {len(wrong)} wrong", sep="\n")
    return bool(wrong)


sys.exit(main())
