# shellcheck shell=bash
# Sourced after lib.sh by the cases that need the real rocm-7.0. It is then installed, and not chosen.
[[ -n ${TEST_ROCM_7-} ]] || skip "it needs rocm-7.0; './dev test-on rocm-7.0' runs it"
unset HSACC_TOOLCHAIN
mkdir -p "$HSACC_DATA_DIR/toolchains"
ln -s "$TEST_ROCM_7" "$HSACC_DATA_DIR/toolchains/rocm-7.0"
mkdir recent
cp "$CLI_DIR"/../../kernels/recent/* recent
cp -r "$CLI_DIR/../../kernels/data" .
