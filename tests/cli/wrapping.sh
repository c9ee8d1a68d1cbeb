# shellcheck shell=bash
# What the cases of `hsacc wrap` share.
# shellcheck source=tests/cli/variants.sh
source "$(dirname "${BASH_SOURCE[0]}")/variants.sh"
need hipcc
use_llvm_15
use_empty_cache
# clang 15 leaves empty folders behind.
export TMPDIR=$SANDBOX/shared-with-clang
mkdir "$TMPDIR"
HIPCC=(hipcc -B/usr/lib/llvm-15/bin -std=c++17)

# wrapped ARGUMENT...: hsacc builds the device code of that hipcc command.
wrapped() {
    hsacc_ok wrap --time-report "${HIPCC[@]}" "$@"
    expect_no_match "$STDERR" 'runs unchanged'
    expect_absent "$TMPDIR"/hsacc-*
}

# expect_shared_state OBJECT FLAG...: linked, it prints what shared_state.hip works out to.
expect_shared_state() {
    "${HIPCC[@]}" --offload-arch=gfx906 "$@" -o program
    hsacc_ok sim -mcpu=gfx906 -- ./program
    expect_equal "$(xargs <"$STDOUT")" '144 156 11 21 6 42 42 -21 said -21 -21 said more -21 101'
}
