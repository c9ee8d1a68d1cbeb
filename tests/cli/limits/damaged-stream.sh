#!/bin/bash
# A block that gives more than 128 KiB: zstd asks for more room, however much it gets. The bundle claims 4 GB.
source "$(dirname "$0")/../limits.sh"

write_bytes damaged 'b"CCOB" + pack("<HHIIQ", 2, 1, 46, 4000000000, 0) + bytes.fromhex("28b52ffd00586d00001061610254010034ffffffff01")'
expect_refused 'the zstd stream is corrupt' inspect damaged
