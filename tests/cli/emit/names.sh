#!/bin/bash
# C++ kernels take their types from their names, repeats are left out, and a file's text never becomes code.
source "$(dirname "$0")/../lib.sh"

need cc
cat >k.hip <<'END'
template <class T> __global__ void fill(T *a, T value, unsigned n) { a[n] = value; }
template __global__ void fill<float>(float *, float, unsigned);
__global__ void twin(short a) {}
__global__ void twin(double a) {}
END
hsacc_ok -mcpu=gfx906,gfx1030 k.hip -o k.hipfb
hsacc_ok inspect --emit=c k.hipfb
expect_count "$STDOUT" 3 '^typedef struct'
expect_stdout '^} fill_float_args;' ' float arg1;' ' uint32_t arg2;' ' int16_t arg0;' ' double arg0;'
cc -fsyntax-only -Werror -x c "$STDOUT"

cat >odd.ll <<'END'
define amdgpu_kernel void @"1*/\0A#error injected\0A\5C"(i32 %"x;\0A#error injected\0A", i32 %"x error injected", i8 %"\C3\A9") {
  ret void
}
END
hsacc_ok -mcpu=gfx906 odd.ll
hsacc_ok inspect --emit=c odd.hsaco
expect_count "$STDOUT" 1 '^typedef struct'
cc -fsyntax-only -Wall -Werror -x c "$STDOUT"
hsacc_ok inspect --emit=go odd.hsaco
expect_stdout '^type Kernel1ErrorInjectedArgs struct'
expect_no_match "$STDOUT" '#' '[\]'
