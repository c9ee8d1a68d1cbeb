#!/bin/bash
# labels: compile
# A header that appears earlier on the search path is noticed, even in a folder that was missing.
source "$(dirname "$0")/../cache.sh"

mkdir second third
kernel_after '#include "v.h"' >k.cl
define_value 33333333 >third/v.h
flags=(k.cl -Ifirst -Isecond -Ithird)
expect_miss '' 33333333 "${flags[@]}"
define_value 22222222 >second/v.h
expect_miss "'second/v.h' has appeared" 22222222 "${flags[@]}"
mkdir first
define_value 11111111 >first/v.h
expect_miss "'first' has appeared" 11111111 "${flags[@]}"
define_value 44444444 >v.h
expect_miss "'v.h' has appeared" 44444444 "${flags[@]}"
