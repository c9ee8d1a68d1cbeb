#!/bin/bash
# Each row of docs/migrating.md: both commands succeed, and write the same kernels for the same targets.
source "$(dirname "$0")/../lib.sh"

use_llvm_15
need hipcc clang-offload-bundler-15 roc-obj roc-obj-ls
hsacc() { "$HSACC" "$@"; }
clang() { clang-15 -B/usr/lib/llvm-15/bin "--rocm-device-lib-path=$DEVICE_LIBRARIES" "$@"; }
clang-offload-bundler() { clang-offload-bundler-15 "$@"; }
# hipcc leaves empty folders behind, and roc-obj looks for an llvm-objdump with no version in its name.
hipcc() { TMPDIR=$SANDBOX command hipcc -B/usr/lib/llvm-15/bin "$@"; }
roc-obj() { PATH=/usr/lib/llvm-15/bin:$PATH command roc-obj "$@" </dev/null; }

cp "$CLI_DIR/../../examples/saxpy.cl" k.cl
echo 'extern "C" __attribute__((global)) void one(int *out) { *out = 1; }' >k.hip
hsacc -mcpu=gfx906 k.cl -o a.hsaco
hsacc -mcpu=gfx906 -S k.cl -o written.s
hsacc -mcpu=gfx906,gfx1030 k.cl -o all.hipfb
cp "$BUILD_DIR/tests/cli/sim/scenes" app

# outcome COMMAND runs it in a copy of this folder, and describes the new files in $SANDBOX/outcome.
outcome() {
    local words file
    read -ra words <<<"$1"
    cp -r . ../copy
    cd ../copy
    run "${words[@]}"
    # Without -d, roc-obj exits with 1 even when it has done its work.
    [[ $1 == 'roc-obj -'[ot]* ]] || expect_status 0
    find . -type f -size +0 | while read -r file; do
        [[ ! -e ../cwd/$file ]] || continue
        hsacc inspect --json "$file" 2>/dev/null | jq -c '.objects[] | [.target, ([.kernels[].name] | sort)]' ||
            [[ $1 == roc-obj* ]] || echo "$file"
    done | sort >"$SANDBOX/outcome"
    cd ../cwd
    rm -r ../copy
}

grep '^| `' "$CLI_DIR/../../docs/migrating.md" >../rows
expect_match ../rows clang-ocl hipcc roc-obj
while IFS='`' read -r -u 3 _ theirs _ ours _; do
    outcome "$ours"
    found=$(<"$SANDBOX/outcome")
    if [[ $theirs == clang-ocl* ]]; then
        echo "Debian has no clang-ocl, so only hsacc's side of that row ran"
        expect_equal "$found" '["gfx906",["saxpy"]]'
    elif [[ -z $found ]]; then
        expect_stdout gfx906
        outcome "$theirs"
    else
        outcome "$theirs"
        expect_equal "$found" "$(<"$SANDBOX/outcome")"
    fi
done 3<../rows
