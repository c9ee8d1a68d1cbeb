#!/bin/bash
# For this damaged block, zstd says that the room is too small however much it gets. The bundle claims 4 GB.
source "$(dirname "$0")/../limits.sh"

write_bytes damaged 'b"CCOB" + pack("<HHIIQ", 2, 1, 37, 4000000000, 0) + bytes.fromhex("28b52ffd0058250000fcffff00")'
expect_refused 'the zstd stream is corrupt' inspect damaged
