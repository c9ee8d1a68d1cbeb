#!/bin/bash
# Code that is not understood comes back unchanged, with a warning; what cannot come back is refused.
# labels: compile
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/disasm/reassemble.bash"

cat >fixed.s <<'END'
	.globl fixed
fixed:
	s_getpc_b64 s[0:1]
	s_load_dword s2, s[0:1], 16
	s_branch 1000
	s_endpgm
END
hsacc_quiet -mcpu=gfx906 fixed.s
hsacc_ok disasm --reassemble fixed.hsaco
expect_stderr 'warning: fixed.hsaco: 2 of the addresses .* FIXED'
expect_count "$STDOUT" 2 '(s_getpc_b64|s_branch) .* ; FIXED'
cp "$STDOUT" source.s
from_source source.s rebuilt
expect_same_code fixed.hsaco rebuilt
# Where it leads is unknown, so the sections may not move either.
hsacc_quiet -mcpu=gfx906 -Wl,--section-start=.text=0x8000 fixed.s
hsacc_fails disasm --reassemble fixed.hsaco
expect_stderr "section '.text' moves"

{
    printf '.globl noise\n.type noise,@function\nnoise:\n'
    for ((i = 0, x = 7; i < 3000; i++)); do echo ".long $(((x = (x * 1664525 + 1013904223) & 0xffffffff)))"; done
    echo '.byte 1, 2'
} >noise.s
for target in $(known_targets gfx906 gfx1030 gfx1201); do
    hsacc_quiet --no-lint "-mcpu=$target" -c noise.s
    hsacc_ok disasm --reassemble noise.o
    expect_stderr 'warning: .* cannot decode .* UNKNOWN'
    cp "$STDOUT" source.s
    from_source source.s rebuilt
    expect_same_code noise.o rebuilt
done

# No source gives this flag of the header, or this type of symbol.
fixture add_one.cl
hsacc_quiet -mcpu=gfx906 add_one.cl
patch_byte add_one.hsaco 50 1
printf '.globl odd\n.type odd,@gnu_indirect_function\nodd: s_endpgm\n' >odd.s
hsacc_quiet --no-lint -mcpu=gfx906 -c odd.s
patch_byte odd.o 7 64
for file in add_one.hsaco odd.o; do
    hsacc_fails disasm --reassemble $file
    expect_stderr 'does not build the source back to the same code: the (header|symbol)' 'note: .*--toolchain'
    [[ ! -s $STDOUT ]] || fail "source that is wrong was printed"
done
