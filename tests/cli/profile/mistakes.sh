#!/bin/bash
# What `profile` refuses, and that it loses no file.
source "$(dirname "$0")/../lib.sh"

echo 'kernel void k(global int *out) { out[get_global_id(0)] = 1; }' >k.cl
head -c 16 /dev/zero >in.raw
launch=(profile k.cl --global 4 --arg in:in.raw)
hsacc_fails profile k.cl
expect_stderr 'no test' '--global'
hsacc_misuse profile k.cl --arg in:in.raw
expect_stderr 'no grid'
for flag in --device=gpu --html=k.cl --trace=in.raw --html=in.raw --html= --trace=/dev/null --filter=x; do
    hsacc_misuse "${launch[@]}" "$flag"
done
hsacc_misuse "${launch[@]}" --html=both --trace=./both
hsacc_fails "${launch[@]}" --html=missing/page.html
echo '{"version": 1, "outputs": []}' >index.json
hsacc_fails "${launch[@]}" --baseline=index.json
expect_stderr 'index.json.* is no profile'
hsacc_fails profile k.cl --global 8 --arg in:in.raw --html=page.html
expect_stderr 'out-of-bounds'

printf '/*!\n[config]\nkernel_name: k\n[test]\nglobal_size: 1 0 0\narg_out: 0 buffer int[1] 2\n!*/\n' >>k.cl
hsacc_fails profile -mcpu=gfx906 k.cl --json
expect_stderr 'FAIL k.cl' '1 of 1 tests failed'
expect_files k.cl in.raw index.json

# A profile that an earlier release printed still serves as a baseline.
hsacc_ok "${launch[@]}" --baseline="$CLI_DIR/data/profile-v1.json"
expect_stdout '^  global_bytes +8 -> 16 '

for _ in first again; do
    hsacc_ok "${launch[@]}" --html=page.html --trace=trace.npy
done
hsacc_misuse "${launch[@]}" --trace=page.html
hsacc_misuse profile k.cl --global 4 '--arg=out:new.npy:int[4]' --trace=new.npy
hsacc_ok profile k.cl --global 4 '--arg=out:new.npy:int[4]' --html=out

# Kernels of one name are matched by their order.
for step in 1 16; do
    mkdir by$step
    printf '/*!\n[config]\nkernel_name: k\n[test]\nglobal_size: 4 0 0\narg_in: 0 buffer int[64] repeat 0\n!*/\n' >by$step/k.cl
    echo "kernel void k(global int *out) { out[get_global_id(0) * $step] = 1; }" >>by$step/k.cl
done
hsacc_ok profile -mcpu=gfx906 by1/k.cl by16/k.cl --json
expect_stderr 'k ran in groups of one work-item'
cp "$STDOUT" old.json
hsacc_ok profile -mcpu=gfx906 by1/k.cl by16/k.cl --json --baseline=old.json
expect_json '.kernels | map(.footprint) == [64, 256] and all(.totals == .baseline.totals)'

# One launch in larger groups is enough.
cp by1/k.cl mixed.cl
sed -i 's/^!\*\//[test]\nglobal_size: 4 0 0\nlocal_size: 4 0 0\narg_in: 0 buffer int[64] repeat 0\n&/' mixed.cl
hsacc_ok profile -mcpu=gfx906 mixed.cl
expect_stdout '2 launches'
expect_no_match "$STDERR" 'groups of one work-item'
