; What compilers write rarely or no longer, for gfx906. The kernel stores 1234, 8, 56 and 91.
	.text
	.globl unusual
	.p2align 8
	.type unusual,@function
unusual:
	s_load_dwordx2 s[0:1], s[0:1], 0
	v_mov_b32 v0, 0

	; Through the GOT, to a variable that the loader binds and to one that the linker does.
	s_getpc_b64 s[4:5]
	s_add_u32 s4, s4, v0@gotpcrel32@lo+4
	s_addc_u32 s5, s5, v0@gotpcrel32@hi+12
	s_getpc_b64 vcc
	s_add_u32 vcc_lo, vcc_lo, hidden@gotpcrel32@lo+4
	s_addc_u32 vcc_hi, vcc_hi, hidden@gotpcrel32@hi+12
	s_load_dwordx2 s[4:5], s[4:5], 0
	s_load_dwordx2 s[6:7], vcc, 0
	s_waitcnt lgkmcnt(0)
	s_load_dword s4, s[4:5], 0
	s_load_dword s6, s[6:7], 0

	; To just before a table, with another instruction in between; and to one among the code.
	s_getpc_b64 s[8:9]
	s_mov_b32 s14, 0
	s_add_u32 s8, s8, hidden@rel32@lo+8-16
	s_addc_u32 s9, s9, hidden@rel32@hi+16-16
	s_load_dword s8, s[8:9], 20
	s_getpc_b64 s[10:11]
	s_add_u32 s10, s10, among_code@rel32@lo+4
	s_addc_u32 s11, s11, among_code@rel32@hi+12
	s_load_dword s10, s[10:11], 4
	s_waitcnt lgkmcnt(0)

	; A far branch ahead, one back, and a near one into the literal of an instruction.
	s_getpc_b64 s[12:13]
.Lfrom:
	s_add_u32 s12, s12, (.Lahead-.Lfrom)&0xffffffff
	s_addc_u32 s13, s13, (.Lahead-.Lfrom)>>32
	s_setpc_b64 s[12:13]
.Lback:
	.long 0xbe8f00ff, 1 ; s_mov_b32 s15, 1, with a literal that could be inline
	s_add_u32 s10, s10, s15
	s_branch .Ltensile
	s_branch .Lliteral
.Lliteral = .Lback+4
.Lahead:
	s_getpc_b64 s[12:13]
.Lagain:
	s_sub_u32 s12, s12, .Lagain-.Lback
	s_subb_u32 s13, s13, 0
	s_setpc_b64 s[12:13]

	; The same two as Tensile writes them.
.Ltensile:
	s_getpc_b64 s[12:13]
.Lthird:
	s_add_i32 s14, .Lfar-.Lthird-4, 4
	s_add_u32 s12, s12, s14
	s_addc_u32 s13, s13, 0
	s_setpc_b64 s[12:13]
.Lnear:
	s_branch .Lstore
.Lfar:
	s_getpc_b64 s[12:13]
.Lfourth:
	s_add_i32 s14, .Lnear-.Lfourth-4, 4
	s_abs_i32 s14, s14
	s_sub_u32 s12, s12, s14
	s_subb_u32 s13, s13, 0
	s_setpc_b64 s[12:13]

.Lstore:
	v_mov_b32 v4, s4
	v_mov_b32 v5, s6
	v_mov_b32 v6, s8
	v_mov_b32 v7, s10
	global_store_dwordx4 v0, v[4:7], s[0:1]
	s_endpgm
	.size unusual, .-unusual

	.type among_code,@object
among_code:
	.long 0xbf820001, 90 ; the first looks like a branch
	.size among_code, 8

	.data
	.p2align 2
	.globl hidden, v0
	.hidden hidden
hidden:
	.long 8, 56
v0:
	.long 1234

	.rodata
	.p2align 6
	.amdhsa_kernel unusual
		.amdhsa_kernarg_size 8
		.amdhsa_user_sgpr_kernarg_segment_ptr 1
		.amdhsa_next_free_vgpr 8
		.amdhsa_next_free_sgpr 16
	.end_amdhsa_kernel

	.amdgpu_metadata
---
amdhsa.version: [1, 1]
amdhsa.kernels:
  - .name: unusual
    .symbol: unusual.kd
    .kernarg_segment_size: 8
    .kernarg_segment_align: 8
    .group_segment_fixed_size: 0
    .private_segment_fixed_size: 0
    .wavefront_size: 64
    .sgpr_count: 22
    .vgpr_count: 8
    .max_flat_workgroup_size: 64
    .args:
      - {.offset: 0, .size: 8, .value_kind: global_buffer, .address_space: global}
...
	.end_amdgpu_metadata
