#!/bin/bash
# The suffix .hipfb, --bundle and --genco ask for a bundle.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture scale.cl saxpy.hip
hsacc_quiet -mcpu=gfx906,gfx1030 saxpy.hip -o k.hipfb
hsacc_quiet -mcpu=gfx906 --genco saxpy.hip
hsacc_quiet -mcpu=fiji,gfx90a:xnack+:sramecc- --bundle scale.cl
hsacc_quiet -mcpu=gfx906 --genco scale.cl -o asked.hsaco
expect_files scale.cl saxpy.hip {k,saxpy,scale}.hipfb asked.hsaco
expect_bundle k.hipfb gfx906 gfx1030
expect_bundle saxpy.hipfb gfx906
expect_bundle scale.hipfb gfx803 gfx90a:sramecc-:xnack+
expect_bundle asked.hsaco gfx906
