/*!
[config]
name: values that cross lanes on RDNA, against their definition by lane number
device_regex: gfx1
global_size: 256 0 0
local_size: 64 0 0

[test]
name: dpp
kernel_name: dpp
arg_in: 0 buffer uint[256] random
arg_out: 1 buffer uint8[256] reference

[test]
name: moves
kernel_name: moves
arg_in: 0 buffer uint[256] random
arg_out: 1 buffer uint8[256] reference
!*/

#define LANE ((int)get_local_id(0))
#define OF(lane) in[get_group_id(0) * 64 + (lane)]
#define OLD 77

#ifdef __AMDGCN__
#define EITHER(gpu, definition) (uint)(gpu)
#else
#define EITHER(gpu, definition) (uint)(definition)
#endif

#define DPP(control, rows, banks, zero) __builtin_amdgcn_update_dpp(OLD, x, control, rows, banks, zero)
// Lane i of eight reads lane (i + 3) % 8.
#define ROTATE_EIGHT 021076543
// Lane i of sixteen reads lane (i + 1) % 16.
#define ROTATE_ROW 0x87654321, 0x0fedcba9
#define NEXT_IN_ROW (LANE / 16 * 16 + (LANE + 1) % 16)

kernel void dpp(global const uint *in, global uint8 *out) {
    uint x = OF(LANE);
    out[get_global_id(0)] = (uint8)(
        EITHER(DPP(0x1b, 15, 15, false), OF(LANE ^ 3)),
        EITHER(DPP(0x113, 15, 15, true) + x, (LANE % 16 >= 3 ? OF(LANE - 3) : 0) + x),
        EITHER(DPP(0x155, 15, 15, false), OF(LANE / 16 * 16 + 5)),
        EITHER(DPP(0x16b, 15, 15, false), OF(LANE ^ 11)),
        EITHER(DPP(0x166, 5, 3, false), LANE / 16 % 2 == 0 && LANE % 16 < 8 ? OF(LANE ^ 6) : OLD),
        EITHER(__builtin_amdgcn_mov_dpp8(x, ROTATE_EIGHT), OF(LANE / 8 * 8 + (LANE + 3) % 8)),
        EITHER(__builtin_amdgcn_permlane16(OLD, x, ROTATE_ROW, false, false), OF(NEXT_IN_ROW)),
        EITHER(__builtin_amdgcn_permlanex16(OLD, x, ROTATE_ROW, false, false), OF(NEXT_IN_ROW ^ 16)));
}

// Only even lanes run, and each reads an odd one.
#define FROM_INACTIVE(modifier) ({                                                                       \
    uint got = OLD;                                                                                      \
    if (LANE % 2 == 0)                                                                                   \
        __asm volatile("v_permlane16_b32 %0, %1, %2, %3 " modifier                                       \
                       : "+v"(got) : "v"(x), "s"(0x87654321), "s"(0x0fedcba9));                          \
    got; })

// The addresses stay in the lane's own half of 64, where both wave sizes agree.
kernel void moves(global const uint *in, global uint8 *out) {
    uint x = OF(LANE), half_start = LANE / 32 * 32;
    out[get_global_id(0)] = (uint8)(
        EITHER(__builtin_amdgcn_ds_bpermute((half_start + x % 32) * 4, x), OF(half_start + x % 32)),
        EITHER(__builtin_amdgcn_ds_permute((half_start + (LANE + 9) % 32) * 4, x), OF(half_start + (LANE + 23) % 32)),
        EITHER(__builtin_amdgcn_ds_swizzle(x, 0x181f), OF(LANE ^ 6)),
        EITHER(__builtin_amdgcn_ds_swizzle(x, 0x80aa), OF(LANE / 4 * 4 + 2)),
        EITHER(FROM_INACTIVE(""), OLD),
        EITHER(FROM_INACTIVE("op_sel:[1,0]"), LANE % 2 ? OLD : OF(LANE + 1)),
        EITHER(FROM_INACTIVE("op_sel:[0,1]"), LANE % 2 ? OLD : 0),
        EITHER(__builtin_amdgcn_mbcnt_lo(~0u, 0) + __builtin_amdgcn_mbcnt_hi(~0u, 0) & 31, LANE % 32));
}
