#!/bin/bash
# When -nogpulib is why a built-in function is undefined, the error says so.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture scale.cl
hsacc_fails -mcpu=gfx906 -nogpulib scale.cl
expect_stderr 'get_global_id\(unsigned int\)' 'note:.*(nogpulib|device librar)'
expect_files scale.cl
