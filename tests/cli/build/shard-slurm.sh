#!/bin/bash
# --shard slurm finds its place in a job array, among srun's tasks, or both.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/tools/slurm/lib.bash"
use_fake_slurm
write_project 2 4

expect_share() {
    hsacc_ok build --dry-run --shard "$1"
    cp "$STDOUT" expected
    hsacc_ok build --dry-run --shard slurm
    expect_same expected "$STDOUT"
}

in_array() {
    SLURM_ARRAY_TASK_ID=$1 SLURM_ARRAY_TASK_MIN=$2 SLURM_ARRAY_TASK_MAX=$3 SLURM_ARRAY_TASK_COUNT=$4 "${@:5}"
}

export SLURM_PROCID=0 SLURM_NTASKS=4 # as in a batch script, which runs once
hsacc_misuse build --shard slurm
in_array 2 0 3 4 expect_share 2/4
in_array 1 1 3 3 expect_share 0/3
in_array 30 10 40 4 expect_share 2/4
in_array 5 5 5 1 expect_share 0/1
in_array 1 0 4 3 hsacc_misuse build --shard slurm
expect_stderr 'not evenly spaced'

export SLURM_PROCID=1 SLURM_STEP_NUM_TASKS=2
expect_share 1/2
in_array 7 3 7 3 expect_share 5/6
