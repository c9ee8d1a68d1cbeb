#!/bin/bash
# A modifier, an operand or a mode that the simulator does not model is refused by name, and never passed over.
source "$(dirname "$0")/../lib.sh"

echo 'kernel void k(void) { __asm volatile(TEXT : : : "v0", "v1", "v2", "v3", "v4", "v5", "s20"); }' >k.cl
while IFS='|' read -r target text pattern; do
    hsacc_fails run --device=sim "-mcpu=$target" k.cl "-DTEXT=\"$text\"" --global 1
    expect_stderr "error: kernel 'k': the simulator .*$pattern" "instruction: ${text%% *}"
done <<'END'
gfx906|ds_add_u32 v0, v1 gds|instruction's gds
gfx906|buffer_load_dword v0, off, s[0:3], 0 tfe|instruction's tfe
gfx906|v_mov_b32 v0, src_pops_exiting_wave_id|instruction's src_pops_exiting_wave_id
gfx906|v_mov_b32 v0, src_lds_direct|instruction's src_lds_direct
gfx906|v_mad_u32_u16 v0, v1, v2, v3 op_sel:[0,0,1,0]|instruction's op_sel
gfx906|v_dot4_i32_i8 v0, v1, v2, v3 neg_lo:[1,0,0]|instruction's neg_lo
gfx1030|v_movrels_b32_dpp v0, v1 row_shr:1|instruction's row_shr
gfx906|s_setreg_imm32_b32 hwreg(HW_REG_MODE, 11, 1), 1|MODE's DEBUG
gfx1030|s_setreg_imm32_b32 hwreg(HW_REG_MODE, 12, 9), 4|MODE's .*EXCP_EN
gfx906|s_getreg_b32 s20, hwreg(HW_REG_TRAPSTS)|does not have this register
gfx803|s_setreg_imm32_b32 hwreg(HW_REG_TRAPSTS, 8, 1), 1|cannot write this register
END

hsacc_quiet -mcpu=gfx906 -S k.cl '-DTEXT=""' -o k.s
sed -i 's/\(amdhsa_exception_fp_ieee_div_zero\) 0/\1 1/' k.s
hsacc_fails run --device=sim -mcpu=gfx906 k.s --global 1
expect_stderr 'traps on arithmetic exceptions'
