#!/bin/bash
# Metadata with too many kernels, or too many values in one.
source "$(dirname "$0")/../limits.sh"

need llvm-objcopy-15
fixture add_one.cl
hsacc_quiet -mcpu=gfx906 -c add_one.cl -o good.o

# with_kernels FILE COUNT EXPRESSION: good.o, whose metadata is that many copies of one MessagePack value.
with_kernels() {
    write_bytes list "b'\x81\xaeamdhsa.kernels\xdd' + pack('>I', $2) + ($3) * $2"
    write_bytes note "pack('<III', 7, $(wc -c <list), 32) + b'AMDGPU\0\0' + open('list', 'rb').read() + bytes(-$(wc -c <list) % 4)"
    llvm-objcopy-15 --update-section .note=note good.o "$1"
}

with_kernels many.o 262145 "b'\x83\xa5.name\xa1k\xa7.symbol\xa1k\xb5.kernarg_segment_size\0'"
expect_refused 'more kernels than the limit of 262144' inspect many.o

with_kernels wide.o 1 "b'\x81\xa5.args\xdd' + pack('>I', 262145) + bytes(262145)"
expect_refused 'too many values' inspect wide.o
