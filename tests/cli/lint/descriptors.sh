#!/bin/bash
# Code stays within what its descriptor declares, and the metadata says the same.
# labels: compile
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/linting.sh"

begin gfx906
# VGPRs come in fours, and SGPRs in sixteens that end in VCC.
passes 'v_mov_b32 v7, 0' next_free_vgpr=5
breaks vgpr-limit 'v_mov_b32 v8, 0' next_free_vgpr=5
breaks vgpr-limit 'flat_load_dwordx2 v[7:8], v[0:1]' next_free_vgpr=8
passes 's_endpgm; v_mov_b32 v8, 0' next_free_vgpr=5
passes 's_mov_b32 s15, 0' next_free_sgpr=2
breaks sgpr-limit 's_mov_b32 s16, 0' next_free_sgpr=2
breaks sgpr-limit 's_mov_b32 s14, vcc_lo' next_free_sgpr=2
add_function inner 'v_mov_b32 v20, 0; s_setpc_b64 s[30:31]'
add_function outer "$(call inner); s_setpc_b64 s[30:31]"
breaks vgpr-limit "$(call outer)" next_free_vgpr=20
passes "$(call outer)" next_free_vgpr=21

by_lane='v_lshlrev_b32 v1, 2, v0'
passes "$by_lane; ds_write_b32 v1, v0 offset:1020"
breaks lds-limit "$by_lane; ds_write_b32 v1, v0 offset:1024"
passes "$by_lane; ds_write_b32 v1, v0 offset:1020" group_segment_fixed_size=513
breaks lds-limit "$by_lane; v_add_u32 v1, 512, v1; ds_read2st64_b32 v[2:3], v1 offset1:2"
passes 'v_sub_u32 v1, 0, v0; ds_write_b8 v1, v0 offset:1024'
breaks lds-limit 'ds_write_b32 v5, v0' group_segment_fixed_size=0
passes 'ds_write_b32 v5, v0' group_segment_fixed_size=0 .kernarg_segment_size=4 \
    '.args=[{.offset: 0, .size: 4, .value_kind: dynamic_shared_pointer}]'
passes 'ds_bpermute_b32 v1, v0, v0' group_segment_fixed_size=0
passes 'v_mov_b32 v1, 0xf00000; ds_read_b32 v2, v1'
breaks lds-limit '' group_segment_fixed_size=65540

scratch=(private_segment_fixed_size=16 system_sgpr_private_segment_wavefront_offset=1 user_sgpr_private_segment_buffer=1)
passes 'buffer_store_dword v0, off, s[0:3], 0 offset:12' "${scratch[@]}"
breaks scratch-limit 'buffer_store_dword v0, off, s[0:3], 0 offset:16' "${scratch[@]}"
passes 's_mov_b32 s2, 64; buffer_store_dword v0, off, s[0:3], 0 offset:16' "${scratch[@]}"
breaks scratch-limit 's_mov_b32 s9, 8; scratch_store_dword off, v0, s9 offset:8' "${scratch[@]}"
breaks scratch-limit 'scratch_store_dword v1, v0, off'
breaks scratch-limit 'scratch_store_dword v1, v0, off' private_segment_fixed_size=16

breaks metadata-mismatch '' .group_segment_fixed_size=0
breaks metadata-mismatch '' .private_segment_fixed_size=8
breaks metadata-mismatch '' kernarg_size=16
breaks metadata-mismatch '' next_free_vgpr=8 .vgpr_count=9
breaks metadata-mismatch '' next_free_sgpr=8 .sgpr_count=17
breaks metadata-mismatch ''
sed -i '$d' "$SANDBOX/entries"
breaks wave-size '' .wavefront_size=32
breaks alignment ''
sed -i "/^.globl k$kernel_count\$/{n;d}" "$SANDBOX/code"
expect_verdicts

begin gfx908
passes 'v_accvgpr_write_b32 a7, 0' next_free_vgpr=8
breaks vgpr-limit 'v_accvgpr_write_b32 a8, 0' next_free_vgpr=8
expect_verdicts

begin gfx90a
passes 'v_accvgpr_write_b32 a11, v3' next_free_vgpr=16 accum_offset=4
breaks vgpr-limit 'v_accvgpr_write_b32 a12, v3' next_free_vgpr=16 accum_offset=4
breaks vgpr-limit 'v_accvgpr_write_b32 a0, v4' next_free_vgpr=16 accum_offset=4
expect_verdicts

begin gfx1030
passes 'v_mov_b32 v7, s100' next_free_vgpr=1 next_free_sgpr=1
breaks vgpr-limit 'v_mov_b32 v8, 0' next_free_vgpr=1
breaks wave-size '' .wavefront_size=64
expect_verdicts

# The second half of an instruction that the target lacks is not taken for another.
begin gfx906
passes '.long 0xffffffff; v_mov_b32 v8, 0' next_free_vgpr=4
write_source
hsacc_ok lint -mcpu=gfx906 k.s
expect_stderr 'note: k.s: .* 2 unknown instructions'

# A launch may give a HIP kernel LDS that its code object says nothing of.
cat >shared.hip <<'END'
extern __attribute__((shared)) int dynamic[];
extern "C" __attribute__((global)) void k(int *x) { ((volatile __attribute__((address_space(3))) int *)dynamic)[1] = *x; }
END
hsacc_quiet lint -mcpu=gfx906 -nogpuinc shared.hip
