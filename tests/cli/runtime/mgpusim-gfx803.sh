#!/bin/bash
# MGPUSim gets gfx803 as a linked v2 object, and a kernel that reaches outside its own code is refused.
source "$(dirname "$0")/../lib.sh"

use_llvm_15
fixture scale.cl
hsacc_quiet -mcpu=gfx803 --runtime=mgpusim scale.cl
clang_15 -mcpu=gfx803 -mcode-object-version=2 scale.cl -o clang.hsaco
expect_equal "$(readelf -h scale.hsaco | grep -E 'Type|ABI')" "$(readelf -h clang.hsaco | grep -E 'Type|ABI')"
expect_same_code scale.hsaco clang.hsaco

cat >outside.cl <<'END'
constant int primes[] = {2, 3, 5, 7, 11, 13, 17, 19};
__attribute__((noinline)) int cube(int x) { return x * x * x; }
kernel void looks_up(global int *a) { a[0] = primes[a[1]]; }
kernel void calls(global int *a) { a[0] = cube(a[1]); }
kernel void fine(global int *a) { a[0] = 1; }
END
hsacc_fails -mcpu=gfx803 --runtime=mgpusim outside.cl
expect_stderr "kernel 'looks_up' uses constant or global data" "kernel 'calls' calls the function 'cube'"
expect_no_match "$STDERR" "'fine'"
expect_absent outside.hsaco
