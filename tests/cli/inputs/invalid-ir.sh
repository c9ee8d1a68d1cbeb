#!/bin/bash
# IR that is not valid, or that misuses an address space, is refused with its line and the reason.
# labels: compile
source "$(dirname "$0")/../lib.sh"

# expect_refused REASON LINE...: the last of the lines is wrong.
expect_refused() {
    printf '%s\n' 'define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(4) %in, i32 %n) {' "${@:2}" \
        '  %late = add i32 %n, 1' '  ret void' '}' >k.ll
    hsacc_fails -mcpu=gfx906 k.ll
    expect_stderr "k.ll:$#: invalid IR: .*$1"
    expect_no_match "$STDERR" crashed
    expect_absent k.hsaco
}
expect_refused 'does not dominate' '  store i32 %late, ptr addrspace(1) %out'
echo '!0 = !{i32 2, !"Debug Info Version", i32 3}' >>k.ll
hsacc_fails -mcpu=gfx906 k.ll
expect_stderr 'does not dominate'
expect_refused 'alloca' '  %slot = alloca ptr addrspace(5)'
expect_refused 'constant address space' '  %slot = alloca i32, addrspace(5)' '  store i32 1, ptr addrspace(4) %in'
expect_refused 'constant address space' '  %old = atomicrmw add ptr addrspace(4) %in, i32 1 monotonic'

echo '@v = addrspace(5) global i32 0' >k.ll
hsacc_fails -mcpu=gfx906 k.ll
expect_stderr 'k.ll:1: .*private address space'
echo 'define amdgpu_kernel void @k(i32 %n, ptr addrspace(5) %p) { ret void }' >k.ll
hsacc_fails -mcpu=gfx906 k.ll
expect_stderr 'k.ll.*private address space'

# Pointers into those spaces may be stored.
cat >k.ll <<'EOF'
@v = addrspace(1) global ptr addrspace(5) null
@gds = internal addrspace(2) global i32 undef
define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(4) %in) {
  store ptr addrspace(4) %in, ptr addrspace(1) %out
  ret void
}
EOF
hsacc_quiet -mcpu=gfx906 k.ll
expect_hsaco k.hsaco gfx906 k
