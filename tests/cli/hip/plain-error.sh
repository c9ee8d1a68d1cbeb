#!/bin/bash
# An ordinary mistake is reported at its line, and is not blamed on the headers.
# labels: compile
source "$(dirname "$0")/../lib.sh"

printf '#include <hip/hip_runtime.h>\n__global__ void k(int *out) {\n    *out = 1 +;\n}\n' >k.hip
hsacc_fails -mcpu=gfx906,gfx1030 k.hip
expect_count "$STDERR" 1 '^k\.hip:3:[0-9]+: error'
expect_no_match "$STDERR" 'note:.*hiprtc'
expect_no_temporary_name "$STDERR"
expect_files k.hip
