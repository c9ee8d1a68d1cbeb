#!/bin/bash
# labels: compile
# A source that changes after clang has read it never gets the old code.
source "$(dirname "$0")/../cache.sh"

need pgrep ps
{ kernel_after '#include "v.h"' && echo '__asm__(".include \"stuck.h\"");'; } >k.cl
define_value 11111111 >v.h
start_stuck_hsacc -mcpu=gfx906 k.cl
define_value 22222222 | edit_in_secret v.h
touch empty.h
mv empty.h stuck.h
exec 3>&-
wait "$pid"
started_group=
expect_constant k.hsaco 22222222
hsacc_quiet -mcpu=gfx906 k.cl
expect_constant k.hsaco 22222222
define_value 11111111 >v.h
expect_miss '' 11111111 k.cl
