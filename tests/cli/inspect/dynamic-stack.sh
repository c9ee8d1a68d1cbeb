#!/bin/bash
# Recursion is flagged, and a plain kernel is not.
# labels: compile
source "$(dirname "$0")/../lib.sh"

echo 'int f(int n) { return n < 2 ? n : f(n - 1) + f(n - 2); }
kernel void deep(global int *a) { *a = f(*a); }
kernel void flat(global int *a) { *a = 1; }' >k.cl
hsacc_quiet -mcpu=gfx906 -mcode-object-version=5 k.cl
hsacc_ok inspect --json k.hsaco
expect_json '[.objects[0].kernels[] | [.name, .uses_dynamic_stack, .uses_hostcall]] == [["deep", true, false], ["flat", false, false]]'
