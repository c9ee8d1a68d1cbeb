#!/bin/bash
# SPIR-V that is too large, or claims too many IDs.
source "$(dirname "$0")/../limits.sh"

write_bytes ids.spv 'pack("<5I", 0x07230203, 0x10000, 0, (1 << 22) + 1, 0)'
expect_refused 'ID bound, 4194305, is not from 1 to 4194304' inspect ids.spv

write_bytes huge.spv 'pack("<5I", 0x07230203, 0x10000, 0, 1, 0)'
truncate -s 257M huge.spv
expect_refused 'larger than the limit of 256 MiB' inspect huge.spv
