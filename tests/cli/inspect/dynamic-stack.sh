#!/bin/bash
# Recursion is flagged, and a plain kernel is not.
# labels: compile
source "$(dirname "$0")/../lib.sh"

echo '__device__ int f(int n) { return n < 2 ? n : f(n - 1) + f(n - 2); }
extern "C" __global__ void deep(int *a) { *a = f(*a); }
extern "C" __global__ void flat(int *a) { *a = 1; }' >k.hip
hsacc_quiet -mcpu=gfx906 -mcode-object-version=5 k.hip
hsacc_ok inspect --json k.hsaco
expect_json '[.objects[0].kernels[] | [.name, .uses_dynamic_stack]] == [["deep", true], ["flat", false]]'
