#!/bin/bash
# With the compiler of a newer toolchain, it serves compressed bundles.
# labels: runtime
source "$(dirname "$0")/../lib.sh"

[[ $(llvm_major) == 19 && -x ${HSACC_TOOLCHAIN-}/bin/clang-19 ]] || skip "the toolchain has no clang that compresses bundles"
need ld.lld-19
use_empty_cache
echo '__attribute__((global)) void k(int *p) { *p = 0x11112222; }' >k.hip
hsacc_ok wrap -v "$HSACC_TOOLCHAIN/bin/clang-19" -B/usr/lib/llvm-19/bin -O2 -c -nogpuinc -nogpulib --cuda-device-only \
    --offload-compress --offload-arch=gfx942 --offload-arch=gfx1100 k.hip -o k.hipfb
expect_stderr 'building the device code with'
expect_equal "$(head -c 4 k.hipfb)" CCOB
hsacc_ok extract k.hipfb -o out
expect_constant out/*gfx1100* 11112222
