# shellcheck shell=bash
# For the cases about shards and Slurm.

# write_project A B: a manifest of A times B variants, each with code of its own.
write_project() {
    echo 'kernel void k(global int *out) { *out = A * 1000 + B; }' >k.cl
    jq -n --argjson a "$1" --argjson b "$2" '{version: 1, targets: ["gfx906"],
        kernels: [{name: "k", sources: ["k.cl"], matrix: {A: [range($a)], B: [range($b)]}}]}' >hsacc.json
}

count_outputs() { find "$1" -name '*.hsaco' -printf . | wc -c; }

expect_same_build() {
    expect_same "$1/index.json" "$2/index.json"
    diff -r --exclude='.hsacc*' "$1" "$2" >&2 || fail "$1 and $2 differ"
}

# The commands in this folder stand in for Slurm's, and write their arguments to $CALLS.
use_fake_slurm() {
    export PATH=$CLI_DIR/tools/slurm:$PATH CALLS=$SANDBOX/calls
    : >"$CALLS"
    unset "${!SLURM_@}"
}
