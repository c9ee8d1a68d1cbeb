#!/bin/bash
# The record moves nothing that is loaded, and flags that cannot change the code do not change it.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture scale.cl
hsacc_quiet -mcpu=gfx906 scale.cl
hsacc_quiet -mcpu=gfx906 -O1 -O3 -Wall -Werror -cl-std=CL1.2 -fno-color-diagnostics scale.cl -o spelled.hsaco
expect_same scale.hsaco spelled.hsaco

hsacc_quiet -mcpu=gfx906 --no-record scale.cl -o bare.hsaco
expect_no_match bare.hsaco 'hsacc\.record'
cmp -s -i 64 -n $(($(number_at bare.hsaco 40 8) - 64)) scale.hsaco bare.hsaco || fail "the content moved"
expect_equal "$(readelf -lW scale.hsaco)" "$(readelf -lW bare.hsaco)"
run readelf -SW scale.hsaco
expect_stdout '\.hsacc\.record +PROGBITS +0{16} '
expect_no_match "$STDERR" .
hsacc_error 2 verify bare.hsaco
expect_stderr 'no build record'
