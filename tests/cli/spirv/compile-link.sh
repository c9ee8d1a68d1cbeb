#!/bin/bash
# Modules link with each other and with sources, but never across two ways of passing an argument.
# labels: compile
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/modules.sh"

echo 'int twice(int x); kernel void k(global int *out) { *out = twice(21); }' >value-user.cl
echo 'int twice(int x) { return 2 * x; }' >value.cl
echo 'void set(int *x); kernel void k(global int *out) { int x; set(&x); *out = x; }' >pointer-user.cl
echo 'void set(int *x) { *x = 42; }' >pointer.cl
hsacc_quiet -mcpu=spirv64 --each ./*.cl

for inputs in value-user.{spv,cl}\ value.spv 'value-user.spv value.cl' 'pointer-user.spv pointer.spv'; do
    # shellcheck disable=SC2086
    hsacc_quiet -mcpu=gfx906 $inputs -o k.hsaco
    hsacc_ok run k.hsaco "${ONE_ITEM[@]}"
    expect_stored 42
done
for inputs in 'pointer-user.spv pointer.cl' 'pointer-user.cl pointer.spv'; do
    # shellcheck disable=SC2086
    hsacc_fails -mcpu=gfx906 $inputs -o k.hsaco
    expect_stderr "undefined symbol 'set" 'links only between SPIR-V modules'
done
