#!/bin/bash
# The flag can be stored and overridden; errors name the source; and what a piece reads is watched.
# labels: compile
source "$(dirname "$0")/../lib.sh"

use_empty_cache
echo 'kernel void a(global int *p) { *p = 1; } kernel void b(global int *p) { *p = 2; }' >k.cl
echo '{"version": 1, "targets": ["gfx906"], "flags": ["--split-kernels"]}' >toolchain.json
hsacc_ok --time-report k.cl
expect_stderr '^k.cl \(gfx906\) took [0-9.]+ s; cache miss: no result' ' s  front end' ' s  a$' ' s  b$' ' s  linking'
hsacc_ok inspect k.hsaco
expect_stdout 'rebuild .* --split-kernels'
hsacc_ok --time-report --no-split-kernels k.cl
expect_stderr 'cache miss: the flags have changed' ' s  compiling'
hsacc_ok --time-report k.cl
expect_stderr 'took [0-9.]+ s; cache hit$'
hsacc_quiet -S k.cl

printf 'kernel void a() {}\nkernel void b() { __asm volatile("no_such_instruction"); }\n' >broken.cl
hsacc_fails broken.cl
expect_stderr 'broken.cl:2:.*invalid instruction'
echo 'int missing(void); kernel void a(global int *p) { *p = missing(); }' >undefined.cl
hsacc_fails undefined.cl
expect_stderr "undefined symbol 'missing'"

echo 'kernel void a() { __asm volatile(".include \"part.s\""); } kernel void b() {}' >reads.cl
for value in 11112222 33334444; do
    echo "s_mov_b32 s0, 0x$value" >part.s
    hsacc_quiet -MD reads.cl
    expect_constant reads.hsaco $value
    expect_match reads.d part.s
done

cat >module.ll <<'END'
module asm ".globl marker\0Amarker: s_endpgm"
@0 = internal addrspace(1) global i32 7
define amdgpu_kernel void @a(ptr addrspace(1) %p) {
  store ptr addrspace(1) @0, ptr addrspace(1) %p
  ret void
}
define amdgpu_kernel void @b(ptr addrspace(1) %p) {
  store volatile i32 1, ptr addrspace(1) @0
  ret void
}
END
hsacc_ok --time-report module.ll
expect_stderr 'stays together, with 2 of'
sed -i 1d module.ll
hsacc_ok --time-report module.ll
expect_stderr ' s  a$'
expect_hsaco module.hsaco gfx906 a b
