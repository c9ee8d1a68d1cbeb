#!/bin/bash
# labels: compile
# An edit that keeps the size and time is noticed, and undoing it hits again.
source "$(dirname "$0")/../cache.sh"

kernel_after '#include "v.h"' >k.cl
define_value 11111111 >v.h
expect_miss 'no result is stored' 11111111 k.cl
define_value 22222222 | edit_in_secret v.h
expect_miss "'v.h' has changed" 22222222 k.cl
define_value 11111111 >v.h
expect_hit 11111111 k.cl
kernel_after '#define VALUE 0x33333333' | edit_in_secret k.cl
expect_miss 'the source has changed' 33333333 k.cl
expect_miss 'the flags have changed' 33333333 k.cl -O2
