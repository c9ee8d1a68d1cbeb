#!/bin/bash
# ROCr comes from the chosen toolchain when that has one, unless HSACC_ROCR names another.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/gpus.sh"

unset HSACC_ROCR HSACC_TOOLCHAIN
copy_system_toolchain own
on_gpus gfx906 0 devices --json --toolchain="$PWD/own"
system=$(jq -er .runtime "$STDOUT")
cp "$system" own/lib/libhsa-runtime64.so.1
on_gpus gfx906 0 devices --json --toolchain="$PWD/own"
expect_json ".runtime == \"$PWD/own/lib/libhsa-runtime64.so.1\""
HSACC_ROCR=/usr on_gpus gfx906 0 devices --json --toolchain="$PWD/own"
expect_json '.runtime | startswith("/usr/")'
