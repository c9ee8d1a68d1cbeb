#!/bin/bash
# IR that hsacc did not write compiles, and can call the device libraries.
# labels: compile
source "$(dirname "$0")/../lib.sh"

cat >k.ll <<'EOF'
target triple = "amdgcn-amd-amdhsa"

declare float @__ocml_exp_f32(float)

define amdgpu_kernel void @from_ir(i32 addrspace(1)* %out, float addrspace(1)* %value, float %x) {
  store i32 1592594996, i32 addrspace(1)* %out
  %y = call float @__ocml_exp_f32(float %x)
  store float %y, float addrspace(1)* %value
  ret void
}
EOF
hsacc_ok -mcpu=gfx906 k.ll
expect_hsaco k.hsaco gfx906 from_ir
expect_constant k.hsaco 5eed1234
