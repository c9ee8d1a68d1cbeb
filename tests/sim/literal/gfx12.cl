/*!
[config]
name: what gfx12 adds
device_regex: gfx12

[test]
name: floats in scalar registers
kernel_name: scalar_floats
arg_in: 0 float 2.5
arg_in: 1 float -4
arg_out: 2 buffer float8[1] -1.5 6.5 -10 -9 2 -4 -0.25 2.5

[test]
name: scalar conversions and comparisons
kernel_name: scalar_conversions
arg_in: 0 float 2.5
arg_in: 1 float -4
arg_out: 2 buffer uint8[1] 0xfffffffc 0x4100 0xc4004100 0xc0800000 0xbe00 0 1 1

[test]
name: minimum and maximum keep a NaN, and order the zeros
kernel_name: extremes
arg_out: 0 buffer float8[1] nan nan 1 2 nan 3 -inf inf

[test]
name: v_permlane16_var takes its picks from a vector register
kernel_name: variable_picks
global_size: 4 0 0
local_size: 4 0 0
arg_out: 0 buffer int[4] 30 20 10 0
!*/

#define SCALAR(type, before, text, a, b) \
    ({ type r = before; __asm volatile(text : "+&s"(r) : "s"(a), "s"(b) : "scc"); r; })
#define FLOAT(text) SCALAR(float, 1, text, a, b)
#define BITS(text) SCALAR(uint, 0, text, a, b)
#define HOLDS(compare) BITS(compare " %1, %2\n s_cselect_b32 %0, 1, 0")

kernel void scalar_floats(float a, float b, global float8 *out) {
    *out = (float8)(FLOAT("s_add_f32 %0, %1, %2"), FLOAT("s_sub_f32 %0, %1, %2"), FLOAT("s_mul_f32 %0, %1, %2"),
                    FLOAT("s_fmac_f32 %0, %1, %2"), FLOAT("s_rndne_f32 %0, %1"), FLOAT("s_min_num_f32 %0, %1, %2"),
                    FLOAT("v_s_rcp_f32 %0, %2"), FLOAT("s_maximum_f32 %0, %1, %2"));
}

kernel void scalar_conversions(float a, float b, global uint8 *out) {
    *out = (uint8)(BITS("s_cvt_i32_f32 %0, %2"), BITS("s_cvt_f16_f32 %0, %1"), BITS("s_cvt_pk_rtz_f16_f32 %0, %1, %2"),
                   SCALAR(uint, 0, "s_cvt_hi_f32_f16 %0, %1", 0xc4004100, 0),
                   SCALAR(uint, 0, "s_add_f16 %0, %1, %2", 0x4100, 0xc400),
                   HOLDS("s_cmp_lt_f32"), HOLDS("s_cmp_gt_f32"), HOLDS("s_cmp_neq_f32"));
}

#define VECTOR(text, a, b, c) ({ float r; __asm volatile(text : "=v"(r) : "v"(a), "v"(b), "v"(c)); r; })
#define OF_TWO(name, a, b) VECTOR(name " %0, %1, %2", a, b, 0)
#define OF_THREE(name, a, b, c) VECTOR(name " %0, %1, %2, %3", a, b, c)

kernel void extremes(global float8 *out) {
    *out = (float8)(OF_TWO("v_minimum_f32", 1.f, NAN), OF_TWO("v_maximum_f32", NAN, 1.f),
                    OF_TWO("v_min_num_f32", 1.f, NAN), OF_THREE("v_minimummaximum_f32", 1.f, 3.f, 2.f),
                    OF_THREE("v_maximum3_f32", 1.f, 3.f, NAN), OF_THREE("v_maximumminimum_f32", 1.f, 3.f, 4.f),
                    copysign(INFINITY, OF_TWO("v_minimum_f32", 0.f, -0.f)),
                    copysign(INFINITY, OF_TWO("v_maximum_f32", -0.f, 0.f)));
}

kernel void variable_picks(global int *out) {
    int lane = get_local_id(0), got = -1;
    __asm volatile("v_permlane16_var_b32 %0, %1, %2" : "+v"(got) : "v"(10 * lane), "v"(3 - lane));
    out[lane] = got;
}
