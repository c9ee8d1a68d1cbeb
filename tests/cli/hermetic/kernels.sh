#!/bin/bash
# Today's HIP builds and passes for today's GPUs, with no flag that names a toolchain.
# labels: hermetic
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/hermetic/common.bash"

hsacc_ok test -j1 --device=sim --check=all --json -mcpu=gfx942,gfx950,gfx1100,gfx1201 recent
expect_json '.passed == 14 and .skipped == 2'

# The README's path to a current GPU.
mkdir -p readme/build
cp -r "$CLI_DIR/../../kernels" readme
ln -s "$BUILD_DIR/bin" readme/build/bin
sed -n '/^```console$/,/^```$/{/^```/!p}' "$CLI_DIR/../../README.md" >shown
run env -C readme bash -ec "$(sed -n 's/^\$ //p' shown)"
expect_status 0
expect_equal "$(<"$STDOUT")" "$(grep -v '^\$ ' shown)"
expect_hsaco readme/scan_bf16.hsaco gfx942 scan_rows
