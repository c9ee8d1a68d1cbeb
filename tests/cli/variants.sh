# shellcheck shell=bash
# What the cases of `hsacc build` share.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"
unset MAKEFLAGS

# Two kernels: "a" reads include/value.h and has two variants, and "b" has one.
two_kernels() {
    mkdir include early
    echo '#define VALUE 0x1000' >include/value.h
    printf '#include <value.h>\nkernel void a(global int *out) { *out = VALUE + N; }\n' >a.cl
    echo 'kernel void b(global int *out) { *out = 0x2000; }' >b.cl
    echo '{"version": 1, "targets": ["gfx906"], "kernels": [
        {"name": "a", "sources": ["a.cl"], "flags": ["-Iearly", "-Iinclude"], "matrix": {"N": [1, 2]}},
        {"name": "b", "sources": ["b.cl"]}]}' >hsacc.json
}

# edit_manifest FILTER
edit_manifest() {
    jq "$1" hsacc.json >"$SANDBOX/edited"
    cp "$SANDBOX/edited" hsacc.json
}

# one_kernel VALUES LINE...: k.cl starts with the lines, and is built for each of the values of N.
one_kernel() {
    printf '%s\n' "${@:2}" 'kernel void k(global int *out) { *out = N; }' >k.cl
    jq -n "{version: 1, targets: [\"gfx906\"], kernels: [{name: \"k\", sources: [\"k.cl\"], matrix: {N: [$1]}}]}" >hsacc.json
}

list_outputs() { find out -maxdepth 1 -type f ! -name index.json -printf '%P %i %T@\n' | sort; }

# expect_rebuilt NAME...: a dry run lists just these outputs, and a build then writes just these.
expect_rebuilt() {
    local wanted before
    wanted=$(printf '%s\n' "$@" | sort)
    before=$(list_outputs)
    hsacc_ok build --dry-run
    expect_equal "[$(sort "$STDOUT")]" "[$wanted]"
    hsacc_quiet build
    expect_equal "[$(comm -13 <(echo "$before") <(list_outputs) | cut -d ' ' -f 1)]" "[$wanted]"
}

# Descriptor 7 becomes a jobserver, on the fifo $SANDBOX/tokens, that holds these tokens.
serve_tokens() {
    mkfifo "$SANDBOX/tokens"
    exec 7<>"$SANDBOX/tokens"
    printf %s "$1" >&7
}

# Takes all the tokens out, and compares them.
expect_tokens() {
    local left
    printf . >&7
    read -r -d . -u 7 left
    expect_equal "[$(fold -w 1 <<<"$left" | sort | tr -d '\n')]" "[$1]"
}

# Variant 1 waits for the pipe stuck.h, and variant 2 for second.h.
two_waiting_jobs() {
    one_kernel '1, 2' '#if N == 1' '#include "stuck.h"' '#else' '#include "second.h"' '#endif'
    mkfifo second.h
}
