"""A small reader of 64-bit ELF files, which shares nothing with hsacc's."""

import struct
from dataclasses import dataclass

SHT_RELA, SHT_NOBITS, SHT_DYNSYM, SHT_SYMTAB = 4, 8, 11, 2
SHF_WRITE, SHF_ALLOC, SHF_EXECINSTR = 1, 2, 4
ET_DYN = 3


@dataclass(frozen=True)
class Section:
    name: str
    type: int
    flags: int
    address: int
    size: int
    link: int
    info: int
    content: bytes


@dataclass(frozen=True)
class Symbol:
    name: str
    binding: int
    type: int
    visibility: int
    section: int
    value: int
    size: int


@dataclass(frozen=True)
class Relocation:
    offset: int
    type: int
    symbol: Symbol
    addend: int


def text_at(strings: bytes, offset: int) -> str:
    return strings[offset:strings.index(0, offset)].decode("latin-1")


class Elf:
    def __init__(self, data: bytes) -> None:
        self.abi = data[7:9]
        self.type, table, self.flags, count, names = struct.unpack_from("<H22xQI8xHH", data, 16)
        headers = [struct.unpack_from("<IIQQQQII", data, table + 64 * index) for index in range(count)]
        strings = data[headers[names][4]:]
        self.sections = [
            Section(text_at(strings, name), kind, flags, address, size, link, info,
                    b"" if kind == SHT_NOBITS else data[offset:offset + size])
            for name, kind, flags, address, offset, size, link, info in headers
        ]

    def symbols(self, table: Section) -> list[Symbol]:
        strings = self.sections[table.link].content
        return [
            Symbol(text_at(strings, name), info >> 4, info & 15, other & 3, section, value, size)
            for name, info, other, section, value, size in struct.iter_unpack("<IBBHQQ", table.content)
        ]

    def relocations(self, table: Section) -> list[Relocation]:
        symbols = self.symbols(self.sections[table.link])
        return [
            Relocation(offset, kind, symbols[symbol], addend)
            for offset, kind, symbol, addend in struct.iter_unpack("<QIIq", table.content)
        ]

    def of_type(self, kind: int) -> list[Section]:
        return [section for section in self.sections if section.type == kind]
