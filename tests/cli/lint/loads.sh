#!/bin/bash
# A register is not used before the wait for its load, on any path.
# labels: compile
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/linting.sh"

load='global_load_dword v1, v0, s[0:1]'
other='global_load_dword v2, v0, s[0:1]'
store='global_store_dword v0, v0, s[0:1]'
use='v_mov_b32 v9, v1'

begin gfx906
breaks load-wait "$load; $use"
breaks load-wait "$load; v_mov_b32 v1, 0"
breaks load-wait "$load; s_waitcnt lgkmcnt(0); $use"
passes "$load; $other; s_waitcnt vmcnt(1); $use"
breaks load-wait "$other; $load; s_waitcnt vmcnt(1); $use"
passes "$load; $store; s_waitcnt vmcnt(1); $use"
passes "$load; $load; s_waitcnt vmcnt(0); $use"
breaks load-wait "$load; ds_read_b32 v1, v0"
# Scalar loads return in any order, and LDS in its own.
breaks load-wait 's_load_dword s4, s[0:1], 0; s_load_dword s5, s[0:1], 4; s_waitcnt lgkmcnt(1); s_mov_b32 s6, s4'
passes "ds_read_b32 v1, v0; ds_read_b32 v2, v0; s_waitcnt lgkmcnt(1); $use"
breaks load-wait "ds_read_b32 v1, v0; s_load_dword s4, s[0:1], 0; s_waitcnt lgkmcnt(1); $use"
# A full counter waits by itself.
passes "ds_read_b32 v1, v0; .rept 15; ds_write_b32 v0, v0; .endr; $use"
breaks load-wait "ds_read_b32 v1, v0; .rept 14; ds_write_b32 v0, v0; .endr; $use"

# Paths.
breaks load-wait "$load; s_cbranch_vccz 1f; s_waitcnt vmcnt(0); 1: $use"
breaks load-wait "$load; s_cbranch_vccz 1f; $other; 1: s_waitcnt vmcnt(1); $use"
breaks load-wait "1: $use; $load; s_cbranch_scc0 1b"
passes "1: s_waitcnt vmcnt(0); $use; $load; s_cbranch_scc0 1b"
breaks load-wait "$load; s_getpc_b64 s[8:9]; 2: s_add_u32 s8, s8, 1f - 2b; s_addc_u32 s9, s9, 0; s_setpc_b64 s[8:9];
    s_waitcnt vmcnt(0); 1: $use"
# The same test skips the load and its wait, unless its register changes between.
guarded() { echo "s_cmp_eq_u32 s5, 0; s_cbranch_scc1 1f; $load; 1: $1; s_cbranch_scc1 2f; s_waitcnt vmcnt(0); 2: $use"; }
passes "$(guarded 's_cmp_eq_u32 s5, 0')"
passes "$(guarded 's_cmp_lt_u32 s5, 1; v_nop')"
breaks load-wait "$(guarded 's_cmp_lt_i32 s5, 1')"
breaks load-wait "$(guarded 's_cmp_eq_u32 s5, 1')"
breaks load-wait "$(guarded 's_cmp_eq_u32 s6, 0')"
breaks load-wait "$(guarded 's_sub_u32 s5, s5, 1; s_cmp_eq_u32 s5, 0')"

# Calls.
add_function waits 's_waitcnt vmcnt(0); s_setpc_b64 s[30:31]'
add_function returns 's_setpc_b64 s[30:31]'
add_function loads "$load; s_setpc_b64 s[30:31]"
passes "$load; $(call waits); $use"
breaks load-wait "$load; $(call returns); $use"
passes "$(call returns); $use"
breaks load-wait "$(call loads); $use"
add_function passes_on "$load; s_setpc_b64 s[4:5]"
passes "$(call passes_on); $use"
expect_verdicts

# From gfx10, stores have a counter of their own; and the halves of a register load apart.
begin gfx1030
breaks load-wait "$load; $store; s_waitcnt vmcnt(1); $use"
passes "$load; s_waitcnt_vmcnt null, 0; $use"
passes 'global_load_short_d16_hi v1, v0, s[0:1]; v_add_f16 v2, v1, v1'
breaks load-wait 'global_load_short_d16 v1, v0, s[0:1]; v_add_f16 v2, v1, v1'
expect_verdicts

# A GPU that preloads arguments starts 256 bytes in.
if begin gfx942; then
    skipped="s_endpgm; .rept 63; s_nop 0; .endr; $load; $use"
    passes "$skipped"
    breaks load-wait "$skipped" user_sgpr_kernarg_preload_length=1
    expect_verdicts
fi

if begin gfx1201; then
    sample='image_sample v1, v0, s[0:7], s[8:11] dmask:1 dim:SQ_RSRC_IMG_1D'
    passes "$load; ds_load_b32 v2, v0; s_wait_loadcnt_dscnt 0; v_add_f32 v1, v1, v2"
    breaks load-wait 's_load_b32 s4, s[0:1], 0; s_wait_dscnt 0; s_mov_b32 s6, s4'
    passes "$sample; s_wait_samplecnt 0; $use"
    breaks load-wait "$sample; s_wait_loadcnt 0; $use"
    expect_verdicts
fi
