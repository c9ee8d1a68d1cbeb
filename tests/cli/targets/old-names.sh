#!/bin/bash
# An old name stands for its gfx name.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture scale.cl
hsacc_quiet -mcpu=fiji,gfx803,polaris10 scale.cl
expect_hsaco scale.hsaco gfx803 scale
hsacc_quiet -mcpu=fiji,carrizo scale.cl
expect_files scale.cl scale.hsaco scale.{gfx803,gfx801}.hsaco
