#!/bin/bash
# When one target fails, no bundle is written.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture scale.cl
printf '#ifdef __gfx1030__\n#error not for this one\n#endif\n' >>scale.cl
hsacc_fails -mcpu=gfx906,gfx1030 scale.cl -o k.hipfb
expect_stderr 'not for this one' 'hsacc.*gfx1030'
expect_files scale.cl
