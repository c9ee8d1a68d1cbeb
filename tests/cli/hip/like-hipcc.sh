#!/bin/bash
# A hipcc --genco command line gives the code that hipcc gives.
source "$(dirname "$0")/../lib.sh"

use_llvm_15
need hipcc clang-offload-bundler-19
fixture saxpy.hip
hsacc_quiet --genco --offload-arch=gfx906 saxpy.hip -o ours.co
HIP_PLATFORM=amd TMPDIR=$PWD hipcc -B/usr/lib/llvm-15/bin --genco --offload-arch=gfx906 saxpy.hip -o hipcc.co
unbundle clang-offload-bundler-19 ours.co gfx906 ours.hsaco
unbundle clang-offload-bundler-19 hipcc.co gfx906 hipcc.hsaco
expect_same_code ours.hsaco hipcc.hsaco
