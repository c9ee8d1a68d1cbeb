#!/bin/bash
# An -mllvm option, which is global in LLVM, holds for each job and for linked sources.
# labels: compile
source "$(dirname "$0")/../lib.sh"

echo 'kernel void a(global int *restrict out, global const int *restrict in) { *out = *in; }' >a.cl
sed 's/void a/void b/' a.cl >b.cl
option=(-mllvm -amdgpu-scalarize-global-loads=false)
hsacc_quiet -mcpu=gfx906 -S a.cl
expect_match a.s 's_load_dword s[0-9]+,'
hsacc_quiet -mcpu=gfx906 -S "${option[@]}" --each -j1 a.cl b.cl
for file in a.s b.s; do expect_no_match $file 's_load_dword s[0-9]+,'; done

hsacc_quiet -mcpu=gfx906 a.cl b.cl -o plain.hsaco
hsacc_quiet -mcpu=gfx906 "${option[@]}" a.cl b.cl -o changed.hsaco
section plain.hsaco .text >plain.text
section changed.hsaco .text >changed.text
expect_different plain.text changed.text
