#!/bin/bash
# Bundles and archives that claim too much, or nest too deep.
source "$(dirname "$0")/../limits.sh"

write_bytes bomb 'b"CCOB" + pack("<HHQQQ", 3, 1, 40, (16 << 30) + 1, 0) + bytes(8)'
expect_refused 'the limit is 16 GiB' inspect bomb

write_bytes many 'b"__CLANG_OFFLOAD_BUNDLE__" + pack("<Q", 16385) + bytes(24 * 16385)'
expect_refused '16385 entries, and the limit is 16384' inspect many

write_bytes long 'b"__CLANG_OFFLOAD_BUNDLE__" + pack("<QQQQ", 1, 0, 0, 4097) + b"x" * 4097'
expect_refused 'name of 4097 bytes, and the limit is 4096' inspect long

echo text >0.a
for level in {1..16}; do ar rcS "$level.a" "$((level - 1)).a"; done
expect_refused 'nested deeper than the limit of 16' inspect 16.a
