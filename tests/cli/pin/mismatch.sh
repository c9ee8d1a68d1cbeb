#!/bin/bash
# A toolchain must match in the components that the build uses.
# labels: compile
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/projects.sh"

value_kernel k.cl
hsacc_quiet toolchain pin -mcpu=gfx906 -DVALUE=0x1234abcd
spoil hip-headers
hsacc_quiet k.cl -o good.hsaco

spoil device-libraries
hsacc_quiet k.cl -nogpulib -o plain.hsaco
hsacc_fails k.cl
expect_stderr 'toolchain\.json pins for gfx906' 'device-libraries: pinned .*a{12}, found' '--ignore-pin'
expect_no_match "$STDERR" 'comgr: pinned' hip-headers
expect_absent k.hsaco
hsacc_fails run k.cl --kernel k --global 1 --arg 'out:out.npy:int[1]'
expect_stderr 'device-libraries: pinned'
run "$HSACC" test k.cl
expect_status 1
expect_stdout 'device-libraries: pinned'

hsacc_quiet k.cl --ignore-pin
expect_same k.hsaco good.hsaco
edit_project '.strict = false'
hsacc_quiet k.cl
