#!/bin/bash
# Two single objects pair up whatever their targets, and the causes come in order.
# labels: compile
source "$(dirname "$0")/../lib.sh"

cat >a.cl <<'END'
kernel void k(global float *out, float x) { *out = x; }
kernel void gone(global int *out) { *out = 1; }
END
echo 'kernel void k(global float *out, double x) { *out = x; }' >b.cl
hsacc_quiet -mcpu=gfx906 -mcode-object-version=4 a.cl
hsacc_quiet -mcpu=gfx1030 -mcode-object-version=5 -cl-denorms-are-zero b.cl
# Another compiler's name, of the same length.
sed -i 's/Linker: /Lanker: /' b.hsaco
sed -i 's/clang version/clung version/' b.hsaco
run "$HSACC" diff --json a.hsaco b.hsaco
expect_status 1
expect_equal "$(jq -r '.differences[].cause' "$STDOUT" | uniq | head -n 10 | xargs)" \
    'compiler version target flags sources kernels arguments resources modes instructions'
has() { expect_json "any(.differences[]; $1)"; }
has '.cause == "version" and .a == "4" and .b == "5"'
has '.cause == "target" and .a == "gfx906" and .b == "gfx1030"'
has '.cause == "kernels" and .subject == "gone" and .b == null'
has '.what == "argument 1" and (.a | test("4 bytes at 8")) and (.b | test("8 bytes at 8"))'
has '.what == "wave size" and .a == "64" and .b == "32"'
has '.what == "f32 denormals" and .a == "kept" and .b == "flushed"'
