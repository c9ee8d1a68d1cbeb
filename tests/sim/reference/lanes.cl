/*!
[config]
name: values that cross lanes, against their definition by lane number
device_regex: gfx[89]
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

kernel void dpp(global const uint *in, global uint8 *out) {
    uint x = OF(LANE);
    out[get_global_id(0)] = (uint8)(
        EITHER(DPP(0x1b, 15, 15, false), OF(LANE ^ 3)),
        EITHER(DPP(0x102, 15, 15, false), LANE % 16 < 14 ? OF(LANE + 2) : OLD),
        EITHER(DPP(0x113, 15, 15, true) + x, (LANE % 16 >= 3 ? OF(LANE - 3) : 0) + x),
        EITHER(DPP(0x125, 15, 6, false), LANE % 16 >= 4 && LANE % 16 < 12 ? OF(LANE / 16 * 16 + (LANE + 11) % 16) : OLD),
        EITHER(DPP(0x138, 15, 15, false), LANE > 0 ? OF(LANE - 1) : OLD),
        EITHER(DPP(0x140, 5, 15, false), LANE / 16 % 2 == 0 ? OF(LANE ^ 15) : OLD),
        EITHER(DPP(0x142, 10, 15, false), LANE / 16 % 2 ? OF(LANE / 16 * 16 - 1) : OLD),
        EITHER(DPP(0x143, 12, 15, false), LANE >= 32 ? OF(31) : OLD));
}

uint odd_lanes_below(global const uint *in, int limit) {
    uint count = 0;
    for (int lane = 0; lane < limit; lane++)
        count += OF(lane) & 1;
    return count;
}

kernel void moves(global const uint *in, global uint8 *out) {
    uint x = OF(LANE);
#ifdef __AMDGCN__
    ulong odd = __builtin_amdgcn_uicmp(x & 1, 0, 33);
#endif
    out[get_global_id(0)] = (uint8)(
        EITHER(__builtin_amdgcn_ds_bpermute(x % 64 * 4, x), OF(x % 64)),
        EITHER(__builtin_amdgcn_ds_permute((LANE + 9) % 64 * 4, x), OF((LANE + 55) % 64)),
        EITHER(__builtin_amdgcn_ds_swizzle(x, 0x181f), OF(LANE ^ 6)),
        EITHER(__builtin_amdgcn_ds_swizzle(x, 0x80aa), OF(LANE / 4 * 4 + 2)),
        EITHER(__builtin_amdgcn_readlane(x, 41), OF(41)),
        EITHER(__builtin_amdgcn_readfirstlane(x), OF(0)),
        EITHER(popcount(odd), odd_lanes_below(in, 64)),
        EITHER(__builtin_amdgcn_mbcnt_hi(odd >> 32, __builtin_amdgcn_mbcnt_lo(odd, 0)), odd_lanes_below(in, LANE)));
}
