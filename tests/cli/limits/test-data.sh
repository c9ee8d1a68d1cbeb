#!/bin/bash
# Test descriptions and .npy files that ask for too much.
source "$(dirname "$0")/../limits.sh"

# expect_argument_refused PATTERN ARGUMENT
expect_argument_refused() {
    printf '%s\n' '/*!' '[config]' '[test]' 'kernel_name: k' "arg_in: $2" '!*/' >k.cl
    expect_refused "$1" test -mcpu=gfx906 k.cl
}

# npy FILE SHAPE: a header for bytes.
npy() {
    write_bytes "$1" "b'\x93NUMPY\1\0\xf6\0' + b\"{'descr': '|u1', 'fortran_order': False, 'shape': ($2)}\".ljust(246)"
}

expect_argument_refused 'may hold 1024 MiB' '0 buffer int[268435457] repeat 1'
expect_argument_refused 'may hold 1024 MiB' '0 buffers[65536] double16[1073741824] random'
expect_argument_refused 65536 '0 buffers[65537] int[1] repeat 1'
expect_argument_refused 4095 '4096 int 1'

npy huge.npy $((2 << 30)),
truncate -s +2G huge.npy
expect_argument_refused 'huge.npy.* larger than the limit of 1024 MiB' '0 buffer uchar[4] file huge.npy'
truncate -s 2G huge.bin
(
    ulimit -v $((1 << 20)) # too little even to map them
    for file in huge.bin huge.npy; do
        expect_argument_refused "$file.* larger than the limit of 1024 MiB" "0 buffer int[268435456] file $file"
    done
)

# Within the limit, a file that does not fit its argument is not read either.
npy large.npy $((512 << 20)),
truncate -s +512M large.npy
expect_argument_refused 'holds 536870912 bytes of data, but 4 values' '0 buffer uchar[4] file large.npy'
expect_argument_refused 'holds values of type uchar' '0 buffer int[134217728] file large.npy'
write_bytes wordy.npy "b'\x93NUMPY\2\0' + pack('<I', 512 << 20)"
truncate -s +512M wordy.npy
expect_argument_refused 'header is larger than the limit of 1 MiB' '0 buffer uchar[4] file wordy.npy'

npy lying.npy $((1 << 40)),
expect_argument_refused 'needs 1099511627776 bytes of data, but it has 0' '0 buffer uchar[4] file lying.npy'
npy deep.npy "$(printf '1,%.0s' {1..33})"
expect_argument_refused 'no valid shape' '0 buffer uchar[1] file deep.npy'
