#!/bin/bash
# The README's commands work, and the demo prints what the README shows.
# ./dev cannot build or start ctest from inside a test, so this runs its demo on the finished build. './dev fresh' runs both whole.
source "$(dirname "$0")/../lib.sh"

need llvm-spirv-15
use_llvm_15
checkout=$(realpath "$CLI_DIR/../..")
blocks() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$checkout/README.md"; }
cp -r "$checkout/kernels" .
mkdir build
ln -s "$BUILD_DIR/bin" build/bin

run "$checkout/dev" help
expect_equal "$(blocks sh | awk '$1 == "./dev" { print $2 }' | xargs)" 'demo test'
expect_stdout '^  demo ' '^  test '

{
    echo 'verb_build() { :; }'
    cat "$checkout/tools/common.sh"
    sed -n '/^verb_demo()/,/^}/p' "$checkout/dev"
    echo verb_demo
} >../demo
run bash -eo pipefail ../demo
expect_status 0
blocks text >../shown
grep -xFf ../shown "$STDOUT" >../found || true
diff ../shown ../found || fail "the demo does not print the README's lines in that order"

blocks sh | grep -v '^\./dev ' >../commands
PATH=$BUILD_DIR/bin:$PATH run bash -e ../commands
expect_status 0
expect_stdout '^[1-9][0-9]* passed, 0 failed'
expect_hsaco gemm.gfx906.hsaco gfx906 gemm
expect_hsaco gemm.gfx90a_xnack-.hsaco gfx90a:xnack- gemm
expect_hsaco gemm.hsaco gfx1030 gemm
expect_bundle gemm.hipfb gfx906 gfx1030
