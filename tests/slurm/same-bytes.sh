#!/usr/bin/env bash
# same-bytes.sh HSACC VARIANTS: builds on the Slurm at hand give the bytes of a local build. `./dev slurm` runs it.
HSACC=$1
variants=$2
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/../cli/lib.sh"
# shellcheck source=tests/cli/tools/slurm/lib.bash
source "$CLI_DIR/tools/slurm/lib.bash"

# Each build has a cache of its own, so that none is a copy of another.
begin() {
    echo "$2"
    export HSACC_CACHE_DIR=$SANDBOX/cache-$1
}

wait_until() {
    local deadline=$((SECONDS + 300))
    until "$@"; do
        ((SECONDS < deadline)) || fail "timed out: $*"
        sleep 0.05
    done
}

has_built() { (($(count_outputs "$1") >= $2)); }
queue_is_empty() { [[ -z $(squeue --noheader) ]]; }
job_id() { sed -n 's/.*waiting for Slurm job //p' "$STDERR"; }
is_submitted() { [[ -n $(job_id) ]]; }

start_hsacc() {
    last_command="$HSACC $*"
    : >"$STDERR"
    "$HSACC" "$@" >"$STDOUT" 2>"$STDERR" &
    pid=$!
    wait_until is_submitted
}

write_project $((variants / 10)) 10
begin local "$(sbatch --version): building $variants variants locally"
hsacc_ok build -o local
expect_equal "$(count_outputs local)" "$variants"

begin whole "--slurm=4"
odd="it's 100%a \$HOME"
hsacc_ok build --slurm=4 -o "$odd"
expect_same_build local "$odd"
[[ -f $odd/.hsacc/slurm/shard-3.log ]] || fail "the logs went elsewhere"

begin killed "--slurm=4, with shard 1 killed"
start_hsacc build --slurm=4 -o killed
wait_until has_built killed $((variants / 5))
scancel --signal=KILL "$(job_id)_1"
status=0
wait "$pid" || status=$?
expect_status 1
expect_stderr 'shard 1/4 was killed' '1 of 4 shards failed'
hsacc_ok build -o killed --dry-run
left=$(wc -l <"$STDOUT")
((left > 0 && left <= variants / 4)) || fail "$left variants are left"
echo "the same command again, for the $left variants left"
hsacc_ok build --slurm=4 -o killed
expect_same_build local killed

write_project 4 10
begin small "40 variants: srun, an array of 3-9:2, and an interrupt"
hsacc_ok build -o small
run srun --ntasks=3 "$HSACC" build --shard slurm -o tasks
expect_status 0
run sbatch --wait --array=3-9:2 --wrap="\"\$HSACC\" build --shard slurm -o array" "--export=ALL,HSACC=$HSACC"
expect_status 0
for folder in tasks array; do
    expect_equal "$(count_outputs $folder)" 40
    hsacc_ok build -o $folder
    expect_same_build small $folder
done

start_hsacc build --slurm=4 --sbatch=--hold -o stopped
kill -TERM "$pid"
wait "$pid" || true
wait_until queue_is_empty
echo "ok: all $variants variants and the index have the same bytes each time"
