#!/bin/bash
# .npy files are converted or refused by name, by both commands that read them.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/arrays.sh"

cat >copy.cl <<'END'
/*!
[config]
kernel_name: copy
global_size: 6 0 0
[test]
arg_in: 0 buffer short[6] file in.npy
arg_out: 1 buffer short[6] 1 2 3 4 5 6
!*/
kernel void copy(global const short *in, global short *out) { out[get_global_id(0)] = in[get_global_id(0)]; }
END
launch=(run copy.cl --kernel copy --global 6 --arg in:in.npy --arg 'out:out.bin:short[6]')
raw expected.bin h 1 2 3 4 5 6

# Each is [[1, 2, 3], [4, 5, 6]].
while read -r type fortran values; do
    # shellcheck disable=SC2086
    npy in.npy "$type" '(2, 3)' h $values
    sed -i "1s/False/$(printf %-5s "$fortran")/" in.npy
    hsacc_ok "${launch[@]}"
    expect_same out.bin expected.bin
    hsacc_ok test -mcpu=gfx906 copy.cl
done <<'END'
<i2 True  1 4 2 5 3 6
>i2 False 256 512 768 1024 1280 1536
>i2 True  256 1024 512 1280 768 1536
END

while read -r type code named; do
    npy in.npy "$type" '(6,)' "$code" 1 2 3 4 5 6
    hsacc_refuses "${launch[@]}"
    expect_stderr "in\.npy.*$named"
    run "$HSACC" test -mcpu=gfx906 copy.cl
    expect_status 1
    cat "$STDOUT" "$STDERR" >said
    expect_match said "in\.npy.*$named"
done <<'END'
<f2 e half
<i8 q long
<c8 d complex
END
