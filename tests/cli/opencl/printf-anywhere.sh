#!/bin/bash
# printf works whatever stands before it, and a source that does not call it keeps its recipe.
# labels: compile
source "$(dirname "$0")/../lib.sh"

# expect_printed FILE FLAG...
expect_printed() {
    hsacc_quiet -mcpu=gfx906 "$@" -o k.hsaco
    hsacc_ok run --device=sim k.hsaco --global 1 --arg 4
    expect_stdout '^size 4$'
}

echo '#define CALL(function, ...) function(__VA_ARGS__)' >call.h
while IFS= read -r statement; do
    printf 'kernel void show(int format) {\n%b\n}\n' "$statement" >k.cl
    expect_printed k.cl
done <<'END'
if (format == sizeof(int)) printf("size %d\\n", format);
if (format) printf("size %d\\n", format);
format = (int)printf("size %d\\n", format);
// Shows an int.\nprintf("size %d\\n", format);
#include "call.h"\nif (format) CALL(printf, "size %d\\n", format);
END

echo 'kernel void show(int format) { if (format) printf("size %d\n", format); }' >k.cl
echo 'int other(void) { return 1; }' >other.cl
expect_printed k.cl other.cl
expect_printed k.cl --split-kernels
expect_printed k.cl -O0
hsacc_ok inspect --json k.hsaco
expect_json '.objects[0].record.recipe == 4'
hsacc_ok verify k.hsaco

printf '%s\n' '#include "call.h"' 'int printf(constant const char *, ...);' 'kernel void silent(void) {}' >silent.cl
hsacc_quiet -mcpu=gfx906 silent.cl
hsacc_quiet -mcpu=gfx906 --recipe=3 silent.cl -o earlier.hsaco
expect_same_code silent.hsaco earlier.hsaco
hsacc_ok inspect --json silent.hsaco
expect_json '.objects[0].record.recipe != 4'
