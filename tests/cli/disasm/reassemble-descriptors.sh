#!/bin/bash
# A descriptor can be edited by the names of its fields, also when it has bits that no directive sets.
# labels: compile
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/disasm/reassemble.bash"

fixture add_one.cl
flags=()
words() { section "$1" .rodata | od -An -v -N 64 -tx4 | xargs; }
edit_fields() {
    sed -E 's/(amdhsa_next_free_vgpr,?) .*/\1 '"$1"'/; s/(amdhsa_group_segment_fixed_size,?) .*/\1 512/
            s/(amdhsa_float_round_mode_32,?) .*/\1 2/' source.s >edited.s
}

for target in $(known_targets gfx803 gfx906 gfx90a gfx942 gfx1030 gfx1100 gfx1201); do
    hsacc_quiet "-mcpu=$target" add_one.cl -o plain
    at=$(section_offset plain .rodata)
    # Compilers count SGPRs for gfx10 and later, and the assembler does not.
    [[ $target != gfx1??? ]] || { patch_byte plain $((at + 48)) 0 && patch_byte plain $((at + 49)) 0; }
    expect_round_trip plain
    expect_match source.s '\.amdhsa_kernel add_one$'
    edit_fields 41
    from_source edited.s by-directive

    cp plain odd
    patch_byte odd $((at + 63)) 128
    expect_round_trip odd
    expect_no_match source.s '\.amdhsa_kernel add_one'
    edit_fields 41
    from_source edited.s by-fields
    expect_equal "$(words by-fields)" "$(words by-directive | sed 's/00000000$/80000000/')"

    edit_fields 4000
    read_flags edited.s
    hsacc_fails "${flags[@]}" edited.s
    expect_stderr 'does not fit its field'
done
expect_match source.s descriptor_settings

# With preloaded arguments the hardware starts 256 bytes in, wherever an edit leaves the code before that.
[[ -n $(known_targets gfx942) ]] || exit 0
hsacc_quiet -mcpu=gfx942 -mllvm -amdgpu-kernarg-preload-count=2 add_one.cl -o preloading
expect_round_trip preloading
sed 's/^add_one:$/&\n\ts_sleep 1/' source.s >edited.s
from_source edited.s edited
expect_equal "$(function_code edited add_one | tail -n +17)" "$(function_code preloading add_one | tail -n +17)"
