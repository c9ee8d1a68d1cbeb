/*!
[config]
name: what crosses between the halves of a wave64
device_regex: gfx1[12]
global_size: 64 0 0
local_size: 64 0 0

[test]
name: v_permlane64 swaps them
kernel_name: swap
arg_out: 0 buffer int[2] 33 1

[test]
name: ds_bpermute stays in its half on gfx11, and reaches the whole wave on gfx12
kernel_name: permute
arg_out: 0 buffer int[2] 7 39
!*/

void keep_lanes_1_and_33(global int *out, int value) {
    if (get_local_id(0) % 32 == 1)
        out[get_local_id(0) / 32] = value;
}

kernel void swap(global int *out) {
    int got;
    __asm volatile("v_permlane64_b32 %0, %1" : "=v"(got) : "v"((int)get_local_id(0)));
    keep_lanes_1_and_33(out, got);
}

kernel void permute(global int *out) {
    int lane = get_local_id(0);
    int got = __builtin_amdgcn_ds_bpermute((lane ^ 38) * 4, lane);
#ifdef __GFX12__
    got ^= 32; // it came from the other half
#endif
    keep_lanes_1_and_33(out, got);
}
