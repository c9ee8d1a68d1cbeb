#!/bin/bash
# A file with no GPU code is an error that says what it is. The other files are still listed, with no toolchain.
source "$(dirname "$0")/../lib.sh"

fixture scale.cl
hsacc_quiet -mcpu=gfx906 scale.cl
export HSACC_TOOLCHAIN=/nonexistent
hsacc_fails inspect --json scale.cl "$HSACC" scale.hsaco
expect_stderr 'scale\.cl: .*(text|source)' 'hsacc: .*no .*GPU code'
expect_json '.version == 1 and [.objects[].target] == ["gfx906"]'
hsacc_fails inspect -mcpu=gfx1030 scale.hsaco
hsacc_misuse inspect
