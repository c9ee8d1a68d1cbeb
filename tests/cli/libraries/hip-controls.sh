#!/bin/bash
# HIP's math flags select the libraries that clang selects for them.
source "$(dirname "$0")/../lib.sh"

use_llvm_15
cat >k.hip <<'EOF'
extern "C" __attribute__((device)) const __attribute__((address_space(4))) bool __oclc_finite_only_opt,
    __oclc_unsafe_math_opt, __oclc_daz_opt, __oclc_correctly_rounded_sqrt32;
__global__ void controls(volatile int *out) {
    *out = __oclc_daz_opt;
    *out = __oclc_unsafe_math_opt;
    *out = __oclc_finite_only_opt;
    *out = __oclc_correctly_rounded_sqrt32;
}
EOF
# --no-shortcuts spares precompiling a header for each flag.
for flag in -O3 -ffast-math -fgpu-flush-denormals-to-zero -fno-hip-fp32-correctly-rounded-divide-sqrt; do
    TMPDIR=$PWD run clang-15 '-###' -x hip --offload-arch=gfx906 --cuda-device-only -nogpuinc \
        "--rocm-device-lib-path=$DEVICE_LIBRARIES" $flag k.hip
    expected=$(for library in daz_opt unsafe_math finite_only correctly_rounded_sqrt; do
        grep -c "oclc_${library}_on" "$STDERR" || true
    done)
    hsacc_ok -mcpu=gfx906 --no-shortcuts -S -emit-llvm $flag k.hip -o -
    expect_equal "$(sed -nE 's/.*store volatile i32 ([01]),.*/\1/p' "$STDOUT")" "$expected"
done
