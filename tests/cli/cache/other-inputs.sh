#!/bin/bash
# Files read by .include, .incbin or a flag are in the depfile and the record, and are not overwritten.
# labels: compile
source "$(dirname "$0")/../cache.sh"

echo 's_mov_b32 s0, 0x11111111' >value.inc
echo table >"$SANDBOX/table.txt"
printf '%s\n' 'k:' '.include "value.inc"' s_endpgm .rodata ".incbin \"$SANDBOX/table.txt\"" >k.s
for _ in miss hit; do
    hsacc_quiet -mcpu=gfx906 -MMD k.s
    expect_rebuild k.d k.hsaco value.inc
    expect_rebuild k.d k.hsaco "$SANDBOX/table.txt"
    hsacc_refuses -mcpu=gfx906 k.s -o value.inc
    expect_stderr 'would overwrite'
done
hsacc_ok verify k.hsaco
hsacc_quiet -mcpu=gfx906 --recipe=2 k.s -o earlier.hsaco
expect_no_match earlier.hsaco value.inc
hsacc_ok verify earlier.hsaco
echo s_nop 0 >>value.inc
run "$HSACC" verify k.hsaco
expect_stdout 'value.inc has changed'

cat >k.cl <<'EOF'
struct __attribute__((randomize_layout)) Fields { int a, b, c, d, e, f, g, h; };
kernel void k(global struct Fields *p) { p->a = 1, p->b = 2, p->c = 3, p->d = 4; }
EOF
echo '{"version": 1, "targets": ["gfx906"], "kernels": [{"name": "k", "sources": ["k.cl"]}]}' >hsacc.json
for seed in one another; do
    echo $seed >seed
    hsacc_quiet -mcpu=gfx906 -frandomize-layout-seed-file=seed -MMD k.cl -o $seed.hsaco
    hsacc_ok build -frandomize-layout-seed-file=seed
    expect_same out/k.gfx906.hsaco $seed.hsaco
done
expect_match another.d seed
section one.hsaco .text >one && section another.hsaco .text >another
expect_different one another
