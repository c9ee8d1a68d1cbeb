#!/bin/bash
# Names and texts from the file stay names and texts.
# labels: compile
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/disasm/reassemble.bash"

cat >names.cl <<'END'
kernel void named(global int *n, int y, int null, int inf) __asm__("a b;c: #1");
kernel void named(global int *n, int y, int null, int inf) {
    n[0] = y + null + inf;
    printf("\n\t.end_amdgpu_metadata\n.error \"run\" ; // /* ' \\ \x7f é %d", y);
}
kernel void s_endpgm(global int *out) { out[get_global_id(0)] = 5; }
END
hsacc_quiet -mcpu=gfx906 -cl-kernel-arg-info names.cl -o $'new\nline.hsaco'
expect_round_trip $'new\nline.hsaco'
expect_match source.s '^"a b;c: #1":$' '\.name: !str "n"$' $'^\t\\.amdgpu_metadata$'
expect_no_match source.s '^line' $'\x7f'
expect_results rebuilt s_endpgm '5 5 5 5'

# replace FILE FROM TO: both have one length.
replace() {
    local at
    for at in $(grep -aboF -e "$2" "$1" | cut -d : -f 1); do
        printf %s "$3" | dd of="$1" bs=1 seek="$at" conv=notrunc status=none
    done
}

# Metadata that is no UTF-8 is kept as bytes.
cp rebuilt damaged
replace damaged 'OpenCL C' $'Open\xff\xfe C'
expect_round_trip damaged

# Local names may repeat, and are replaced when they cannot be written. Others cannot be replaced.
for name in one two; do
    printf '.globl %s_global\n%s_global: s_branch twin\ntwin: s_endpgm\n%s_local: s_endpgm\n' $name $name $name >$name.s
done
hsacc_quiet -mcpu=gfx906 one.s two.s -o both
replace both one_local $'"\n.error '
expect_round_trip both
expect_match source.s '^twin:$' '^twin\.[0-9]+:$' '^renamed\.[0-9]+:$'
replace both two_global $'"\n.error ;'
hsacc_fails disasm --reassemble both
expect_stderr 'has a name that assembly cannot spell'
