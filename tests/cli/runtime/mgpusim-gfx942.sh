#!/bin/bash
# MGPUSim gets gfx942 unlinked, under the usual name, and only with the kernarg pointer.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture scale.cl saxpy.hip caller.cl helper.cl
if (($(llvm_major) < 17)); then
    hsacc_fails -mcpu=gfx942 --runtime=mgpusim scale.cl
    expect_stderr 'does not know gfx942'
    skip "the toolchain does not know gfx942"
fi
for inputs in scale.cl saxpy.hip 'caller.cl helper.cl'; do
    read -ra names <<<"$inputs"
    hsacc_quiet -mcpu=gfx942 --runtime=mgpusim "${names[@]}"
    expect_elf "${inputs%%.*}.hsaco" REL gfx942
    expect_equal "$(code_object_version "${inputs%%.*}.hsaco")" 5
done

hsacc_fails -mcpu=gfx942 --runtime=mgpusim -mcode-object-version=4 scale.cl -o refused.hsaco
expect_stderr "kernel 'scale' needs the dispatch pointer"

cat >outside.cl <<'END'
constant int primes[] = {2, 3, 5, 7, 11, 13, 17, 19};
__attribute__((noinline)) static int cube(int x) { return x * x * x; }
kernel void looks_up(global int *a) { a[0] = primes[a[1]]; }
kernel void calls(global int *a) { a[0] = cube(a[1]); }
kernel void spills(global int *a) { volatile int big[256]; big[a[0]] = 1; a[1] = big[a[2]]; }
END
hsacc_fails -mcpu=gfx942 --runtime=mgpusim outside.cl -o refused.hsaco
expect_stderr "'looks_up' uses constant or global data" "'calls' calls the function 'cube'" "'spills' needs scratch"

cat >template.hip <<'END'
template <class T> __global__ void fill(T *a) { *a = 1; }
template __global__ void fill<int>(int *);
END
hsacc_fails -mcpu=gfx942 --runtime=mgpusim template.hip -o refused.hsaco
expect_stderr 'fill<int>.* is not in .text'
expect_absent refused.hsaco
