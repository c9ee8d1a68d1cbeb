#!/bin/bash
# When a string grows, the variables after it stay aligned and whole, also those that have no name or type.
# labels: compile
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/disasm/reassemble.bash"

cat >data.s <<'END'
	.rodata
	.p2align 6
first:	.asciz "abc"
table:	.long 0x54545454, 0x54545454
	.type outer,@object
outer:	.fill 52, 1, 'o'
	.type inner,@object
inner:	.ascii "iiii"
	.size inner, 4
	.size outer, 56
second:	.asciz "uv"
third:	.asciz "wxyz"
	.data
	.globl pointers
pointers:
	.quad first, table, outer, inner, second, third, third+1
END

# expect_data TEXT: edited.s gives this .rodata, with a dot for each zero.
expect_data() {
    link_source edited.s edited
    expect_equal "$(section edited .rodata | tr '\0' .)" "$1"
}

outer=$(printf 'o%.0s' {1..52})iiii
for flag in -O3 -c -Wl,--strip-all; do
    hsacc_quiet --no-lint -mcpu=gfx906 $flag data.s -o original
    expect_round_trip original
    sed 's/"abc"/"abcde"/' source.s >edited.s
    expect_data "abcde...TTTTTTTT${outer}uv.wxyz."
    sed 's/"uv"/"uvv"/' source.s >edited.s
    expect_data "abc.TTTTTTTT${outer}uvv.wxyz."
done
