#!/bin/bash
# The kernels of tests/sim that take their results from PoCL pass on RDNA, in both wave sizes.
# labels: runtime
source "$(dirname "$0")/../lib.sh"

[[ -e /etc/OpenCL/vendors/pocl.icd ]] || skip "PoCL is not installed"
targets=gfx1030
(($(llvm_major) < 19)) || targets=gfx1100,gfx1201

hsacc_ok test --device=sim --reference=opencl -mcpu=$targets "$CLI_DIR/../sim/reference"
hsacc_ok test --device=sim --reference=opencl "-mcpu=${targets%,*}" -mwavefrontsize64 "$CLI_DIR/../sim/reference"
