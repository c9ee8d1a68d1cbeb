#!/bin/bash
# Failed and killed shards are reported with their logs, and only they are submitted again.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/tools/slurm/lib.bash"
use_fake_slurm
write_project 2 3
FAKE_SLURM=kill-1 hsacc_fails build --slurm=3
expect_stderr 'shard 1/3 was killed.*shard-1.log' 'TIME LIMIT' '1 of 3 shards failed.*: 2$'
expect_equal "$(jq '[.outputs[] | select(.status == "ok")] | length' out/index.json)" 4
hsacc_ok build --slurm=3
expect_match "$CALLS" '^--array=1$'
hsacc_ok build -o local
expect_same_build local out

printf '#if A == 1 && B == 2\n#error not this one\n#endif\n' >>k.cl
hsacc_fails build --slurm=3 --keep-going
expect_stderr 'shard 2/3 failed' 'not this one' '1 of 3 shards failed.*: 1$'
