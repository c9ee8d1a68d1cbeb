#!/bin/bash
# Split OpenCL kernels keep their printf, variables and results.
# labels: compile
source "$(dirname "$0")/../lib.sh"

cat >k.cl <<'END'
global int total = 5;
constant int table[] = {10, 20, 30};
__attribute__((noinline)) int look_up(int i) { return table[i] + total; }
kernel void one(global int *out, int i) { *out = look_up(i); }
kernel void two(global int *out, int i) { local int cell; cell = i; barrier(CLK_LOCAL_MEM_FENCE); *out = 2 * look_up(cell); }
kernel void caller(global int *out, int i) { one(out, i + 1); }
kernel void say(int i) { printf("say %d\n", i); }
kernel void shout(int i) { printf("shout %d\n", look_up(i)); }
END
for flags in -O3 -O1 -g; do
    hsacc_quiet -mcpu=gfx906 -cl-std=CL2.0 --split-kernels $flags k.cl
    for expected in one:25 two:50 caller:35; do
        hsacc_ok run k.hsaco --kernel "${expected%:*}" --global 1 --arg 'out:out.bin:int[1]' --arg 1
        expect_equal "$(number_at out.bin 0 4)" "${expected#*:}"
    done
    hsacc_ok run k.hsaco --kernel say --global 1 --arg 2
    expect_stdout '^say 2$'
    hsacc_ok run k.hsaco --kernel shout --global 1 --arg 2
    expect_stdout '^shout 35$'
done
