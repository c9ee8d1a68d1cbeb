#!/bin/bash
# An intrinsic that the target lacks is named, wherever LLVM stumbles over it.
# labels: compile
source "$(dirname "$0")/../lib.sh"

# kernel_with RESULT NAME TYPES ARGUMENTS
kernel_with() {
    printf '%s\n' "declare $1 @llvm.amdgcn.$2($3)" 'define amdgpu_kernel void @k(ptr addrspace(1) %out, float %f, i32 %i) {' \
        "  %r = call $1 @llvm.amdgcn.$2($4)" "  store $1 %r, ptr addrspace(1) %out" '  ret void' '}' >k.ll
}
expect_named() {
    kernel_with "$@"
    hsacc_fails -mcpu=gfx906 k.ll
    expect_stderr "^hsacc: .*llvm.amdgcn.$2" '^hsacc: .*gfx906'
    expect_no_match "$STDERR" crashed 'optimisation level'
}
expect_named float rsq.legacy float 'float %f'
expect_named float cvt.f32.fp8 'i32, i32' 'i32 %i, i32 0'
expect_named float fma.legacy 'float, float, float' 'float %f, float %f, float %f'
hsacc_quiet -mcpu=gfx1030 k.ll

kernel_with i32 unheard.of i32 'i32 %i'
hsacc_fails -mcpu=gfx906 k.ll
expect_stderr llvm.amdgcn.unheard.of 'no such intrinsic'
