#!/bin/bash
# A build starts again when its source is saved or a link is retargeted under it, whether it fails or not.
# labels: compile
source "$(dirname "$0")/../cache.sh"

# Holds the compiler at the end of its work, makes the change, and lets it go on.
build_while() {
    start_stuck_hsacc -mcpu=gfx906 k.cl
    "$@"
    touch empty.h && mv empty.h stuck.h
    exec 3>&-
    wait "$pid" || fail "the build fails"
    started_group=
    rm stuck.h
}
stuck='__asm__(".include \"stuck.h\"");'
need pgrep ps

define_value 11111111 >one.h
define_value 22222222 >two.h
ln -s one.h v.h
kernel_after '#include "v.h"' "$stuck" >k.cl
build_while ln -sfn two.h v.h
expect_constant k.hsaco 22222222
expect_match k.hsaco "$(sha256sum <two.h | head -c 64)"

kernel_after 'int missing(void);' '#define VALUE missing()' "$stuck" >k.cl
kernel_after '#define VALUE 0x33333333' >saved.cl
build_while mv saved.cl k.cl
expect_constant k.hsaco 33333333
