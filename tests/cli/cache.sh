# shellcheck shell=bash
# What the cases in cache/ source: each has a cache of its own.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

# Starts from what the shared folder knows about the toolchains, which takes long to work out.
shared_toolchains=$HSACC_CACHE_DIR/toolchains
use_empty_cache
mkdir -p "$HSACC_CACHE_DIR/toolchains"
find "$shared_toolchains" -name headers -prune -o -type f ! -name '.*' -printf '%P\0' 2>/dev/null |
    env -C "$shared_toolchains" xargs -0r cp --parents -t "$HSACC_CACHE_DIR/toolchains" 2>/dev/null || true

# A kernel that stores VALUE, after the given lines.
kernel_after() { printf '%s\n' "$@" 'kernel void k(global int *out) { *out = VALUE; }'; }
hip_kernel_after() { printf '%s\n' "$@" '__global__ void k(int *out) { *out = VALUE; }'; }
define_value() { echo "#define VALUE 0x$1"; }

# expect_hit CONSTANT ARGUMENT...
expect_hit() {
    rm -f out.hsaco
    hsacc_ok -v -mcpu=gfx906 "${@:2}" -o out.hsaco
    expect_stderr 'cache hit for'
    expect_constant out.hsaco "$1"
}

# expect_miss REASON CONSTANT ARGUMENT...: it misses, and hits the next time.
expect_miss() {
    hsacc_ok -v -mcpu=gfx906 "${@:3}" -o out.hsaco
    expect_stderr "cache miss for .*: $1"
    expect_no_match "$STDERR" 'nothing stored'
    expect_constant out.hsaco "$2"
    cp out.hsaco "$SANDBOX/built"
    expect_hit "${@:2}"
    expect_same out.hsaco "$SANDBOX/built"
}

# Gives a file new content, from standard input, with the same inode and modification time.
edit_in_secret() {
    touch -r "$1" "$SANDBOX/time"
    cat >"$1"
    touch -r "$SANDBOX/time" "$1"
}

stored_results() { find "$HSACC_CACHE_DIR" -name '*.result'; }
