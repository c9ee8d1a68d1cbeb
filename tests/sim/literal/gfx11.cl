/*!
[config]
name: what gfx11 adds
device_regex: gfx1[12]

[test]
name: ds_cmpstore takes the new value, then the one to compare
kernel_name: compare_and_store
arg_out: 0 buffer uint4[1] 5 9 9 9

[test]
name: a 16-bit result leaves the other half of its register
kernel_name: halves
arg_out: 0 buffer uint4[1] 0xaaaa0006 0x0008bbbb 0xaaaa4200 0x00010004

[test]
name: minmax and maxmin
kernel_name: min_and_max
arg_out: 0 buffer int4[1] 1 -3 7 1
!*/

kernel void compare_and_store(global uint4 *out) {
    volatile local uint word;
    word = 5;
    uint replaced = atomic_cmpxchg(&word, 5, 9), between = word, refused = atomic_cmpxchg(&word, 5, 1);
    *out = (uint4)(replaced, between, refused, word);
}

#define INTO(before, text, a, b) ({ uint r = before; __asm volatile(text : "+v"(r) : "v"(a), "v"(b)); r; })

kernel void halves(global uint4 *out) {
    *out = (uint4)(INTO(0xaaaabbbb, "v_add_nc_u16 %0, %1, %2", 0x10002, 0x30004),
                   INTO(0xaaaabbbb, "v_mad_u16 %0, %1, %2, %2 op_sel:[1,0,0,1]", 0x10002, 0x30004),
                   INTO(0xaaaabbbb, "v_fma_f16 %0, %1, %2, %1", 0x3c00, 0x4000),
                   INTO(0, "v_pack_b32_f16 %0, %2, %1 op_sel:[0,1,0]", 0x10002, 0x30004));
}

#define OF_THREE(name, a, b, c) ({ int r; __asm volatile(name " %0, %1, %2, %3" : "=v"(r) : "v"(a), "v"(b), "v"(c)); r; })

kernel void min_and_max(global int4 *out) {
    *out = (int4)(OF_THREE("v_minmax_i32", -3, 7, 1), OF_THREE("v_minmax_i32", -3, 7, -5),
                  OF_THREE("v_maxmin_i32", -3, 7, 9), OF_THREE("v_maxmin_i32", -3, 7, 1));
}
