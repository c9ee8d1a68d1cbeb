#!/bin/bash
# An installation made from an export, and then moved, gives the same bytes. A pin and a record cover its headers.
# labels: hermetic
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/hermetic/common.bash"

hsacc_quiet toolchain export rocm-7.0 kept
(cd kept && sha256sum --check --quiet SHA256SUMS)
HSACC_DATA_DIR=$PWD/second hsacc_ok toolchain install rocm-7.0 --from=kept -v
expect_count "$STDERR" "$(wc -l <kept/SHA256SUMS)" 'note: package [0-9]+ of'
moved="$PWD/moved, to [here]"
mv second/toolchains/rocm-7.0 "$moved"
expect_equal "$(find "$moved" -name 'libhsa-runtime*.so*' -o -name 'libamdhip64.so*' | wc -l)" 0

echo 'kernel void k(global float *p) { *p = sin(*p); }' >k.cl
printf '#include <cassert>\n__global__ void k(int *p) { assert(*p); }\n' >k.hip
for arguments in 'recent/scan_bf16.hip -g' 'k.hip -S -emit-llvm' 'k.hip -E' 'k.cl -g' 'k.cl -mcpu=spirv64' recent/reduce_bf16.hip; do
    # shellcheck disable=SC2086 # several words
    hsacc_quiet -mcpu=gfx942 $arguments --toolchain=rocm-7.0 -o first/
    # shellcheck disable=SC2086
    hsacc_quiet -mcpu=gfx942 $arguments "--toolchain=$moved" -o other/
done
diff -r first other
for file in first/*; do expect_no_match "$file" "$TEST_ROCM_7"; done

hsacc_ok inspect --json first/reduce_bf16.hsaco
expect_json '.objects[0].record | any(.toolchain[]; .name == "system-headers") and .headers == [] and (has("host_headers") | not)'
hsacc_quiet toolchain pin --toolchain=rocm-7.0
hsacc_quiet -mcpu=gfx942 k.hip "--toolchain=$moved"
echo '// patched' >>"$moved/usr/include/rocprim/config.hpp"
hsacc_fails -mcpu=gfx942 k.hip "--toolchain=$moved"
expect_stderr 'system-headers: pinned'
hsacc_quiet -mcpu=gfx942 k.cl "--toolchain=$moved"
run "$HSACC" verify first/reduce_bf16.hsaco "--toolchain=$moved"
expect_status 1
expect_stdout 'system-headers was'
ln -sfn "$moved" "$HSACC_DATA_DIR/toolchains/rocm-7.0"
run "$HSACC" verify first/reduce_bf16.hsaco
expect_count "$STDOUT" 1 ' was '
expect_stdout 'system-headers was'
