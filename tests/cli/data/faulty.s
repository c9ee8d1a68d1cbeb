// For gfx90a: a kernel that breaks many of lint's rules, in a loop and in a function that it calls.
    .text
    .globl first
    .p2align 8
    .type first,@function
first:
    s_load_dwordx2 s[4:5], s[0:1], 0
    s_cmp_eq_u32 s2, 0
    s_cbranch_scc1 .Lloop
    global_load_dword v1, v0, s[4:5]
.Lloop:
    v_readfirstlane_b32 s8, v1
    global_store_dwordx4 v0, v[4:7], s[8:9]
    v_mov_b32 v4, 0x400
    ds_write_b32 v4, v1 offset:16
    scratch_store_dword off, v1, s3 offset:8
    v_mfma_f32_16x16x4f32 a[0:3], v4, v4, a[0:3]
    v_accvgpr_read_b32 v2, a0
    s_getpc_b64 s[10:11]
    s_add_u32 s10, s10, helper@rel32@lo+4
    s_addc_u32 s11, s11, helper@rel32@hi+12
    s_swappc_b64 s[12:13], s[10:11]
    s_cmp_eq_u32 s2, 0
    s_cbranch_scc0 .Lloop
    s_endpgm

    .type helper,@function
helper:
    ds_read_b32 v40, v0
    v_mov_b32_dpp v3, v40 row_shr:1
    s_setpc_b64 s[12:13]

    .rodata
    .p2align 6
    .amdhsa_kernel first
        .amdhsa_user_sgpr_kernarg_segment_ptr 1
        .amdhsa_next_free_vgpr 16
        .amdhsa_next_free_sgpr 16
        .amdhsa_accum_offset 8
    .end_amdhsa_kernel

    .amdgpu_metadata
amdhsa.version: [1, 1]
amdhsa.kernels:
  - {.name: first, .symbol: first.kd, .kernarg_segment_size: 8, .kernarg_segment_align: 8, .wavefront_size: 64,
     .group_segment_fixed_size: 0, .private_segment_fixed_size: 0, .sgpr_count: 16, .vgpr_count: 16,
     .max_flat_workgroup_size: 64}
    .end_amdgpu_metadata
