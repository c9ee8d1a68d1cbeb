#!/bin/bash
# Ctrl-C cancels the job, on the cluster that took it.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/tools/slurm/lib.bash"
use_fake_slurm
write_project 1 2
mkfifo said
set -m
FAKE_SLURM=hold "$HSACC" build --slurm=2 2>said &
pid=$!
set +m
started_group=$pid
exec 3<said
grep -q -m 1 'Slurm job 77' <&3
kill -INT -- "-$pid"
status=0
wait "$pid" || status=$?
expect_status 130
expect_match "$CALLS" '^scancel --clusters=north 77$'
