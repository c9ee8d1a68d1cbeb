#!/bin/bash
# Each pair needs the wait states that AMD's manuals give, and no more.
# labels: compile
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/linting.sh"

# pair RULE STATES FIRST SECOND
pair() {
    passes "$3; .rept $2; s_nop 0; .endr; $4"
    breaks "$1-wait" "$3; .rept $2 - 1; s_nop 0; .endr; $4"
}

dpp='v_mov_b32_dpp v3, v2 row_shr:1'
store='flat_store_dwordx4 v[0:1], v[4:7]'

# The table of every GCN and CDNA manual.
common() {
    pair hwreg 2 's_setreg_b32 hwreg(HW_REG_MODE, 0, 4), s0' 's_getreg_b32 s1, hwreg(HW_REG_MODE)'
    pair hwreg 2 's_setreg_b32 hwreg(HW_REG_MODE, 0, 4), s0' 's_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 4), 1'
    pair hwreg 2 's_setvskip s0, 0' 's_getreg_b32 s1, hwreg(HW_REG_MODE)'
    pair hwreg 2 's_setreg_b32 hwreg(HW_REG_MODE, 28, 1), s0' 'v_mov_b32 v0, 0'
    passes 's_setreg_b32 hwreg(HW_REG_MODE, 0, 4), s0; v_mov_b32 v0, 0; s_getreg_b32 s1, hwreg(HW_REG_STATUS)'
    pair scalar-write 4 'v_div_scale_f32 v0, vcc, v1, v1, v2' 'v_div_fmas_f32 v3, v4, v5, v6'
    pair scalar-write 5 'v_readfirstlane_b32 s7, v0' 'buffer_load_dword v1, off, s[4:7], 0'
    passes 'v_readfirstlane_b32 s8, v0; buffer_load_dword v1, off, s[4:7], 0'
    passes 'v_readfirstlane_b32 s7, v0; s_add_u32 s7, s7, 1; buffer_load_dword v1, off, s[4:7], 0'
    passes 'v_cmp_eq_u32 vcc, v0, v1; v_cndmask_b32 v0, v0, v1, vcc'
    pair lane 4 'v_readfirstlane_b32 s0, v0' 'v_readlane_b32 s1, v1, s0'
    pair lane 4 'v_cmp_eq_u32 s[0:1], v0, v1' 'v_writelane_b32 v1, 0, s1'
    pair dpp 2 'v_mov_b32 v2, 0' "$dpp"
    pair dpp 5 'v_cmpx_eq_u32 vcc, v0, v1' "$dpp"
    pair m0 1 's_mov_b32 m0, 0' 's_sendmsg sendmsg(MSG_INTERRUPT)'
    passes 'buffer_store_dwordx4 v[4:7], off, s[0:3], s4; v_mov_b32 v7, 0'
    passes 'flat_store_dwordx2 v[0:1], v[4:5]; v_mov_b32 v5, 0'
}

for target in gfx803 gfx906; do
    begin $target
    common
    pair scalar-write 5 'v_cmp_eq_u32 vcc, v0, v1' 'v_mov_b32 v0, src_vccz'
    pair store-data 1 "$store" 'v_mov_b32 v7, 0'
    passes 'v_rcp_f32 v0, v0; v_add_f32 v0, v0, v0; v_readlane_b32 s0, v0, 0; v_mov_b32 v0, s0'
    # Every path counts, and so does a branch.
    breaks dpp-wait "v_mov_b32 v2, 0; s_cbranch_scc0 1f; s_nop 4; 1: $dpp"
    breaks dpp-wait "1: $dpp; s_nop 4; v_mov_b32 v2, 0; s_cbranch_scc0 1b"
    passes "1: s_nop 0; $dpp; v_mov_b32 v2, 0; s_cbranch_scc0 1b"
    passes "v_mov_b32 v2, 0; s_endpgm; $dpp"
    [[ $target == gfx803 ]] || pair m0 1 's_mov_b32 m0, 0' 's_movrels_b32 s0, s1'
    [[ $target == gfx803 ]] || pair m0 1 's_mov_b32 m0, 0' 'ds_read_addtid_b32 v0'
    expect_verdicts
done

begin gfx908
short='v_mfma_f32_4x4x4f16 a[0:3], v[0:1], v[2:3], a[4:7]'
middle='v_mfma_f32_16x16x16f16 a[0:3], v[0:1], v[2:3], a[4:7]'
long='v_mfma_f32_32x32x8f16 a[0:15], v[0:1], v[2:3], a[16:31]'
pair matrix 2 'v_mov_b32 v0, 0' "$short"
pair matrix 2 'v_mov_b32 v0, 0' 'v_accvgpr_write_b32 a0, v0'
pair matrix 4 'v_cmpx_eq_u32 vcc, v0, v1' "$short"
pair matrix 2 "$long" "$short"
pair matrix 4 "$short" 'v_mfma_f32_4x4x1f32 a[8:11], a0, v0, a[8:11]'
pair matrix 4 "$short" 'v_accvgpr_read_b32 v8, a3'
pair matrix 10 "$middle" 'v_accvgpr_read_b32 v8, a3'
pair matrix 18 "$long" 'v_accvgpr_read_b32 v8, a3'
pair matrix 7 "$middle" 'v_accvgpr_write_b32 a3, 0'
pair matrix 13 "$long" 'v_accvgpr_write_b32 a31, 0'
pair matrix 1 'v_accvgpr_write_b32 a4, 0' "$short"
pair matrix 3 'v_accvgpr_write_b32 a4, 0' 'v_accvgpr_read_b32 v8, a4'
expect_verdicts

dot='v_dot4_i32_i8 v0, v1, v2, v0'
begin gfx90a
pair matrix 5 "$short" 'v_accvgpr_read_b32 v8, a3'
pair matrix 11 "$middle" 'ds_write_b32 v0, a3'
pair matrix 19 "$long" 'v_accvgpr_write_b32 a3, 0'
pair matrix 16 "$long" "$short"
passes '.rept 2; v_mfma_f32_32x32x8f16 a[0:15], v[0:1], v[2:3], a[0:15]; .endr'
f64='v_mfma_f64_4x4x4f64 v[8:9], v[0:1], v[2:3], v[8:9]'
pair matrix 4 "$f64" "$f64"
pair matrix 6 "$f64" 'v_mov_b32 v0, v9'
pair matrix 9 "$f64" 'ds_write_b32 v0, v9'
pair dot 3 "$dot" 'v_mov_b32 v3, v0'
pair dot 3 "$dot" 'v_dot4_i32_i8 v3, v0, v2, 0'
passes "$dot; $dot"
expect_verdicts

for target in gfx942 gfx950; do
    begin $target || continue
    more=$((${target#gfx} == 950))
    common
    pair store-data 2 "$store" 'v_mov_b32 v7, 0'
    pair scalar-write 2 'v_readfirstlane_b32 s0, v0' 'v_mov_b32 v0, s0'
    pair lane 4 'v_cmpx_eq_u32 vcc, v0, v1' 'v_readfirstlane_b32 s0, v0'
    pair lane 1 'v_mov_b32 v0, 0' 'v_readlane_b32 s0, v0, 1'
    pair transcendental 1 'v_rcp_f32 v0, v1' 'v_add_f32 v2, v0, v0'
    passes 'v_rcp_f32 v0, v1; v_sqrt_f32 v2, v0'
    pair shifted-result 1 'v_add_f16_sdwa v0, v1, v2 dst_sel:WORD_1' 'v_mov_b32 v3, v0'
    pair shifted-result 1 'v_mad_u16 v0, v1, v2, v3 op_sel:[0,0,0,1]' 'v_mov_b32 v3, v0'
    pair m0 1 's_mov_b32 m0, 0' 'global_load_lds_dword v[0:1], off'
    pair matrix $((7 + more)) 'v_mfma_f32_16x16x16_f16 v[4:7], v[0:1], v[2:3], 0' 'v_mov_b32 v0, v4'
    pair matrix 10 'v_mfma_f32_16x16x4_f32 v[4:7], v0, v1, 0' 'v_mov_b32 v0, v4'
    pair matrix 7 'v_mfma_f32_32x32x8_f16 a[0:15], v[0:1], v[2:3], a[16:31]' 'v_accvgpr_write_b32 a16, 0'
    pair matrix $((more ? 19 : 11)) 'v_mfma_f64_16x16x4_f64 v[8:15], v[0:1], v[2:3], 0' 'v_mov_b32 v0, v9'
    ((!more)) || pair lane 2 'v_mov_b32 v0, 0' 'v_permlane32_swap_b32 v0, v1'
    expect_verdicts
done

begin gfx1030
passes "v_mov_b32 v2, 0; $dpp; v_readfirstlane_b32 s7, v0; buffer_load_dword v1, off, s[4:7], 0"
expect_verdicts

if begin gfx1100; then
    first='v_wmma_f32_16x16x16_f16 v[0:7], v[8:15], v[8:15], v[0:7]'
    second='v_wmma_f32_16x16x16_f16 v[16:23], v[0:7], v[8:15], v[16:23]'
    breaks matrix-wait "$first; s_nop 7; $second"
    passes "$first; v_nop; $second"
    passes "$first; $first"
    expect_verdicts
fi

if begin gfx1201; then
    pair hwreg 1 's_setprio 1' 's_getreg_b32 s0, hwreg(4)'
    breaks scalar-guard 'v_mov_b32 v0, s1; s_mov_b32 s0, 0x42; s_mov_b32 s2, s0'
    passes 'v_mov_b32 v0, s1; s_mov_b32 s0, 0x42; s_wait_alu 0xfffe; s_mov_b32 s2, s0'
    passes 'v_mov_b32 v0, s1; s_mov_b32 s0, 0x42; global_load_b32 v1, v0, s[0:1]'
    passes 'v_mov_b32 v0, s2; s_mov_b32 s0, 0x42; s_mov_b32 s2, s0'
    breaks scalar-guard 'v_mov_b32 v0, s1; v_readfirstlane_b32 s0, v0; s_wait_alu 0xfffd; v_mov_b32 v0, s0'
    passes 'v_mov_b32 v0, s1; v_readfirstlane_b32 s0, v0; s_wait_alu 0xf1ff; v_mov_b32 v0, s0'
    expect_verdicts --enable-rule=scalar-guard
    hsacc_quiet lint -mcpu=gfx1201 k.s --disable-rule=hwreg-wait
fi
