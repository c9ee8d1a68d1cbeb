#!/bin/bash
# printf in a module prints its numbers and strings.
# labels: compile
source "$(dirname "$0")/../lib.sh"

cat >k.cl <<'END'
kernel void k(void) {
    int one = get_global_size(0);
    printf("%d; %.1f %s|%s|%v2hld @0 %%1\n", -one, 1.5f * one, "abcd", "", (int2)(one, 2));
}
END
hsacc_quiet -mcpu=spirv64 k.cl
for level in -O0 -O3; do
    hsacc_quiet -mcpu=gfx906 $level k.spv
    hsacc_ok run k.hsaco --global 1
    expect_stdout '^-1; 1\.5 abcd\|\|1,2 @0 %1$'
done
