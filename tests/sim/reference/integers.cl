/*!
[config]
name: integers of each width: SDWA, packed forms, carries and scalar code
global_size: 4096 0 0
local_size: 64 0 0

[test]
name: narrow
kernel_name: narrow
arg_in: 0 buffer uint4[4096] random
arg_out: 1 buffer uint8[4096] reference

[test]
name: wide
kernel_name: wide
arg_in: 0 buffer uint4[4096] random
arg_out: 1 buffer uint8[4096] reference

[test]
name: uniform
kernel_name: uniform
arg_in: 0 buffer uint4[4096] random
arg_out: 1 buffer uint8[4096] reference

[test]
name: indexing
kernel_name: indexing
arg_in: 0 buffer uint4[4096] random
arg_out: 1 buffer uint8[4096] reference
!*/

#define KERNEL(name) kernel void name(global const uint4 *in, global uint8 *out)
#define OUT out[get_global_id(0)]

KERNEL(narrow) {
    uint4 n = in[get_global_id(0)];
    short2 a = as_short2(n.x), b = as_short2(n.y);
    uchar4 c = as_uchar4(n.z);
    char4 d = as_char4(n.w);
    OUT = (uint8)(as_uint(add_sat(a, b.yx)), as_uint(sub_sat(as_ushort2(a), as_ushort2(b))), as_uint(as_ushort2(a) * as_ushort2(b)),
                  as_uint(max(a, b) >> (b & (short)15)), as_uint(c + as_uchar4(d).wzyx), as_uint(min(d, as_char4(c))),
                  c.y * d.z + a.y, as_uint((uchar4)(c.w, (uchar)d.x, c.x, (uchar)a.y)));
}

uint8 wide_mix(uint4 n) {
    ulong a = as_ulong(n.xy), b = as_ulong(n.zw) >> n.x % 64 | 1;
    return as_uint8((ulong4)(a / b + a % b, (ulong)((long)a / (long)b) - mul_hi(a, b), rotate(a, b) ^ (ulong)((long)a >> n.z % 64),
                             clz(b) + popcount(a) + add_sat(n.x, n.y) + (ulong)mul_hi((int)n.z, (int)n.w) + abs_diff(n.x, n.w)));
}

KERNEL(wide) {
    OUT = wide_mix(in[get_global_id(0)]);
}

KERNEL(uniform) {
    OUT = wide_mix(in[get_group_id(0)]);
}

// An index into registers, the same for a wave or different in each lane, and into scratch.
KERNEL(indexing) {
    union { uint16 vector; uint items[16]; } r = {((global const uint16 *)in)[get_global_id(0) / 4]};
    uint16 v = r.vector;
    uint same = in[get_group_id(0)].x % 16, own = in[get_global_id(0)].y % 16;
    uchar bytes[300];
    for (uint i = 0; i < 300; i++)
        bytes[i] = r.items[i % 16] >> i % 24;
    v[same] = own;
    OUT = (uint8)(v[(same + 5) % 16], v[own], v.s3, v.sc, r.items[own], bytes[v.s1 % 300], bytes[same], v[15 - same]);
}
