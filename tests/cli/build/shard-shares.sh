#!/bin/bash
# Shards divide the outputs in a fixed way, and a last plain build writes the index.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/tools/slurm/lib.bash"
use_fake_slurm
write_project 2 3
hsacc_ok build --shard 1/4 -o parts
expect_equal "$(cd parts && echo *)" 'k.A-0.B-1.gfx906.hsaco k.A-1.B-2.gfx906.hsaco'
for shard in 0 2 3; do hsacc_ok build --shard=$shard/4 -o parts; done
expect_absent parts/index.json
hsacc_quiet build --dry-run -o parts
hsacc_ok build -o parts
hsacc_ok build -o whole
expect_same_build whole parts

for wrong in 4/4 0/0 1 /2 -1/2 1/2/3 slurm; do hsacc_misuse build --shard=$wrong; done
hsacc_misuse build --shard=0/2 --slurm=2
