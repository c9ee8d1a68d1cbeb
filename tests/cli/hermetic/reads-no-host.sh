#!/bin/bash
# A build on rocm-7.0 opens no header or library of the host, and an OpenCL source cannot reach one either.
# labels: hermetic
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/hermetic/common.bash"

need strace
export HSACC_TOOLCHAIN=rocm-7.0
use_empty_cache
hsacc_quiet -mcpu=gfx942 recent/scan_bf16.hip -MD --full-depfile
expect_match scan_bf16.d "$TEST_ROCM_7/usr/include/rocprim/" "$TEST_ROCM_7/usr/.*/vector"
expect_equal "$(tr -s ' \\\n' '\n' <scan_bf16.d | grep -v -e "^$TEST_ROCM_7/" -e ':$')" "$PWD/recent/scan_bf16.hip"

printf '#if __has_include(<stdio.h>)\n#error the host is in reach\n#endif\nkernel void k(void) {}\n' >k.cl
strace -o probe true 2>/dev/null || skip "strace cannot trace here"
strace -ff -o ../trace -e trace=execve,openat -e status=successful     "$HSACC" --no-cache --no-shortcuts --each -mcpu=gfx942 recent/reduce_bf16.hip k.cl
strace -ff -o ../trace -e trace=execve,openat -e status=successful "$HSACC" --no-cache -mcpu=spirv64 k.cl
# hsacc itself runs on the host's C library. All else is the worker's and the translator's.
grep -L "^execve(\"$HSACC\"" ../trace.* | xargs grep -ho '^openat([^"]*"/[^"]*' | cut -d '"' -f 2 | sort -u >opened
expect_match opened "^$TEST_ROCM_7/.*/libc\.so\.6" libLLVMSPIRVLib "^$TEST_ROCM_7/usr/include/stdlib\.h"
grep -v -e "^$TEST_ROCM_7/" -e "^$SANDBOX/" -e "^$BUILD_DIR/" opened >outside || true
expect_no_match outside '^/(usr|lib|opt)' 'ld\.so'

echo '#include <zlib.h>' >host.hip
hsacc_fails -mcpu=gfx942 host.hip
expect_stderr "reads none of this machine's headers"
for flag in -I -isystem; do hsacc_quiet -mcpu=gfx942 $flag/usr/include host.hip; done
