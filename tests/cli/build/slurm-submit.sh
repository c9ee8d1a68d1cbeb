#!/bin/bash
# --slurm gives a local build's files, keeps paths and flags as text, and submits only what has work.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/tools/slurm/lib.bash"
use_fake_slurm
odd="it's \"5%a\" \$(touch hit) \`touch hit\`; *"
mkdir "$odd" && cd "$odd"
write_project 2 2
hsacc_ok build --slurm=6 --sbatch=--partition=short "--sbatch=--comment=$odd" "-DUNUSED=$odd" -o "$odd"
expect_stderr 'Slurm job 77'
expect_match "$CALLS" '^--array=0-3$' '^--partition=short$'
grep -qxF -e "--comment=$odd" "$CALLS" || fail "the option was changed"
[[ -f $odd/.hsacc/slurm/shard-3.log ]] || fail "the log went elsewhere"
expect_absent hit ../hit
hsacc_ok build "-DUNUSED=$odd" -o local
expect_same_build local "$odd"

rm local/index.json
hsacc_ok build --slurm=6 "-DUNUSED=$odd" -o local
hsacc_ok build --slurm=6 --dry-run
expect_count "$CALLS" 1 '^sbatch$'
expect_same_build local "$odd"

FAKE_MAX_ARRAY_SIZE=3 hsacc_ok build --slurm=6 "-DUNUSED=$odd" -o fewer
expect_stderr 'arrays of up to 3'
expect_match "$CALLS" '^--array=0-2$'
expect_same_build local fewer
FAKE_MAX_ARRAY_SIZE=0 hsacc_fails build --slurm=2
expect_stderr 'no job arrays'

hsacc_misuse build --sbatch=--hold
for wrong in short --array=0-9 -olog; do hsacc_misuse build --slurm=2 --sbatch=$wrong; done
hsacc_fails build --slurm=2 -o 'back\slash'
FAKE_SLURM=refuse hsacc_fails build --slurm=2
expect_stderr 'submitted no job' 'invalid partition'
run env PATH=/nowhere "$HSACC" build --slurm=2
expect_stderr "cannot start 'sbatch'"
