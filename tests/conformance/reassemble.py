"""`hsacc disasm --reassemble` gives source that builds back to the same code object.

The command in the source's first line builds it, and tests/support/elf.py reads both files. Their code, data,
descriptors, metadata, relocations and exported symbols must be equal. A warning, that some of the
code may not follow an edit, fails a program. For a file from another compiler it is printed and counted.

When each section has its old address, all bytes are compared as they are. Another linker may move the sections
apart. Then the distances between them are compared by the section and offset that they lead to: the literals
that are added to the result of an s_getpc_b64, and each descriptor's entry offset.
"""

import shlex
import struct
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any

from tests.conformance.sweep import Case, Result, Setting, Verdict, compile_all, execute, first_error, judge_failure
from tests.support import elf
from tests.support.piglit import Program
from tests.support.project import SetupError
from tests.support.toolchains import Release

USUAL_FILES = [Path("/usr/lib/x86_64-linux-gnu/librocrand.so.1")]
# What the linker makes, and the unwind tables, which are left out with the debug information.
NOT_COMPARED = {".dynsym", ".dynstr", ".hash", ".gnu.hash", ".dynamic", ".rela.dyn", ".relro_padding", ".eh_frame",
                ".eh_frame_hdr", ".note.gnu.build-id"}
GETPC_OPCODES = (0x1C, 0x1F, 0x47)  # gfx8 and gfx9, gfx10, gfx11 and gfx12
ADD, ADD_WITH_CARRY = 0x80000000, 0x82000000
R_AMDGPU_RELATIVE64 = 13
BYTE_FOR_BYTE, BY_DESTINATION = "equal byte for byte", "equal but for the distances between sections"
WARNED = "with a warning"


def settings(release: Release) -> list[Setting]:
    return [("gfx906", "3"), ("gfx1030" if release.comgr == "2.4" else "gfx1100", "3")]


def compared(file: elf.Elf) -> list[elf.Section]:
    return [s for s in file.sections if s.flags & elf.SHF_ALLOC and s.size and s.name not in NOT_COMPARED]


def place(file: elf.Elf, address: int) -> tuple[str, int]:
    """By the nearest section, since a folded index can lead just outside an array."""
    nearest = min(compared(file), key=lambda s: max(s.address - address, address - (s.address + s.size - 1), 0))
    return nearest.name, address - nearest.address


def symbol_place(file: elf.Elf, symbol: elf.Symbol) -> tuple[str | int, int]:
    if not 0 < symbol.section < len(file.sections):
        return symbol.section, symbol.value
    return file.sections[symbol.section].name, symbol.value - file.sections[symbol.section].address


def exported(file: elf.Elf) -> list[elf.Symbol]:
    tables = file.of_type(elf.SHT_DYNSYM if file.type == elf.ET_DYN else elf.SHT_SYMTAB)
    return [symbol for table in tables for symbol in file.symbols(table) if symbol.binding]


def relocations(file: elf.Elf) -> Iterator[tuple[Any, ...]]:
    for table in file.of_type(elf.SHT_RELA):
        patched = table if file.type == elf.ET_DYN else file.sections[table.info]
        for one in file.relocations(table) if patched.flags & elf.SHF_ALLOC else []:
            where = place(file, one.offset) if file.type == elf.ET_DYN else (patched.name, one.offset)
            if one.type == R_AMDGPU_RELATIVE64:
                yield where, one.type, place(file, one.addend)
            elif one.symbol.binding:
                yield where, one.type, one.symbol.name, one.addend
            else:
                section, offset = symbol_place(file, one.symbol)
                yield where, one.type, (section, offset + one.addend)


def literal_sums(code: bytes) -> Iterator[tuple[int, int, int]]:
    """The offsets of the end of each s_getpc_b64, and of the two literals that are added to its result."""
    words = [word for word, in struct.iter_unpack("<I", code[:len(code) // 4 * 4])]
    for index, word in enumerate(words):
        if word & 0xFF8000FF != 0xBE800000 or word >> 8 & 0xFF not in GETPC_OPCODES:
            continue
        register, following = word >> 16 & 0x7F, words[index:index + 12]
        halves = [ADD | 0xFF00 | register * 0x10001, ADD_WITH_CARRY | 0xFF00 | (register + 1) * 0x10001]
        if all(half in following[:-1] for half in halves):
            low, high = (4 * (index + following.index(half) + 1) for half in halves)
            yield 4 * index + 4, low, high


def without_distances(file: elf.Elf, section: elf.Section) -> tuple[bytes, list[tuple[str, int]]]:
    """The section with zeros for its distances, and where they lead."""
    fields = list(literal_sums(section.content)) if section.flags & elf.SHF_EXECINSTR else []
    for symbol in sorted(exported(file), key=lambda symbol: symbol.value):
        name, offset = symbol_place(file, symbol)
        if symbol.name.endswith(".kd") and name == section.name:
            fields.append((offset, offset + 16, offset + 20))
    content, destinations = bytearray(section.content), []
    for origin, low, high in fields:
        distance = int.from_bytes(content[low:low + 4] + content[high:high + 4], "little", signed=True)
        destinations.append(place(file, section.address + origin + distance))
        content[low:low + 4] = content[high:high + 4] = bytes(4)
    return bytes(content), destinations


def facts(file: elf.Elf, moved: bool) -> dict[str, Any]:
    found: dict[str, Any] = {
        "the header": (file.abi, file.type, file.flags),
        "the symbols": {
            s.name: (s.binding, s.type, s.visibility, s.size, symbol_place(file, s)) for s in exported(file)
        },
        "the relocations": Counter(relocations(file)),
    }
    for section in compared(file):
        access = section.flags & (elf.SHF_WRITE | elf.SHF_EXECINSTR)
        content = without_distances(file, section) if moved else section.content
        found.setdefault(f"section {section.name}", []).append((section.type, access, section.size, content))
    return found


def compare(program: Program, original: bytes, rebuilt: bytes) -> Result:
    files = [elf.Elf(original), elf.Elf(rebuilt)]
    moved = len({tuple(sorted((s.name, s.address) for s in compared(file))) for file in files}) > 1
    before, after = (facts(file, moved) for file in files)
    differing = [key for key in before | after if before.get(key) != after.get(key)]
    if differing:
        return Result(program, Verdict.FAILED, f"differences in {', '.join(differing)}")
    return Result(program, Verdict.PASSED, BY_DESTINATION if moved else BYTE_FOR_BYTE)


def judge_refusal(program: Program, process: subprocess.CompletedProcess[str]) -> Result:
    beyond_toolchain = "does not know it" in process.stderr or "cannot write code object v" in process.stderr
    return Result(program, Verdict.SKIPPED if beyond_toolchain else Verdict.FAILED, process.stderr.split("\n")[0])


def round_trip(case: Case, program: Program, original: bytes) -> Result:
    with tempfile.TemporaryDirectory(dir=case.scratch) as folder:
        binary, source, rebuilt = (Path(folder, name) for name in ("k.hsaco", "k.s", "rebuilt"))
        binary.write_bytes(original)
        toolchain = f"--toolchain={case.toolchain.prefix}"
        written = execute(case, [str(case.hsacc), "disasm", "--reassemble", toolchain, str(binary)])
        if written.returncode != 0 or (written.stderr and not case.file):
            return judge_refusal(program, written)
        source.write_text(written.stdout)
        flags = shlex.split(written.stdout.split("\n", 1)[0])[2:-1]
        built = execute(case, [str(case.hsacc), *flags, "--no-cache", str(source), "-o", str(rebuilt)])
        if built.returncode != 0 or built.stderr:
            return Result(program, Verdict.FAILED, first_error(built))
        result = compare(program, original, rebuilt.read_bytes())
        if written.stderr:
            print(written.stderr.replace(str(binary), program.path.name), end="")
        return replace(result, name=WARNED) if written.stderr else result


def run(case: Case) -> Iterator[Result]:
    outputs = compile_all(case)
    yield from (judge_failure(case, program) for program in case.programs if program not in outputs)
    with ThreadPoolExecutor(case.jobs) as pool:
        yield from pool.map(lambda program: round_trip(case, program, outputs[program]), outputs)


def run_file(case: Case, path: Path) -> Iterator[Result]:
    with tempfile.TemporaryDirectory(dir=case.scratch) as folder, ThreadPoolExecutor(case.jobs) as pool:
        process = execute(case, [str(case.hsacc), "extract", str(path), "-o", folder])
        objects = [one for one in sorted(Path(folder).iterdir()) if one.read_bytes().startswith(b"\x7fELF")]
        if not objects:
            raise SetupError(f"'{path}' holds no code object: {first_error(process)}")
        yield from pool.map(lambda one: round_trip(case, Program(one, one, (), ""), one.read_bytes()), objects)


def conclude(sweeps: list[tuple[Case, list[Result]]]) -> bool:
    counts = Counter(how for _, results in sweeps for result in results for how in (result.reason, result.name))
    print("reassemble: " + ", ".join(f"{counts[how]} {how}" for how in (BYTE_FOR_BYTE, BY_DESTINATION, WARNED)))
    return True
