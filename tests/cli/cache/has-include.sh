#!/bin/bash
# labels: compile
# __has_include is asked again, for a header that comes and for one that goes.
source "$(dirname "$0")/../cache.sh"

kernel_after '#if __has_include("v.h")' '#define VALUE 0x11111111' '#else' '#define VALUE 0x22222222' '#endif' >k.cl
cp k.cl other.cl
expect_miss '' 22222222 k.cl
touch v.h
expect_miss "'v.h' has appeared" 11111111 k.cl
expect_miss '' 11111111 other.cl
rm v.h
expect_miss "'v.h' is gone" 22222222 other.cl
