#!/bin/bash
# Sampling, formats and geometries agree with PoCL.
# labels: runtime
source "$(dirname "$0")/../lib.sh"

[[ -e /etc/OpenCL/vendors/pocl.icd ]] || skip "PoCL is not installed"
targets=gfx803,gfx906,gfx90a,gfx1030
(($(llvm_major) < 19)) || targets=gfx1100,gfx1201

hsacc_ok test --device=sim --reference=opencl -mcpu=$targets "$CLI_DIR/../sim/image/reference"
expect_stdout ' 0 skipped$'
