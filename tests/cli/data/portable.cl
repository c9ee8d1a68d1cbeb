// What SPIR and AMDGPU spell or lay out differently. It is OpenCL C 2.0.
/*!
[config]
clc_version_min: 20

[test]
kernel_name: structs
arg_out: 0 buffer int[4] 113 13 7 3
arg_in: 1 int2 3 10

[test]
kernel_name: pointers_in_structs
arg_out: 0 buffer int[3] 30 5 16
arg_in: 1 int 2

[test]
kernel_name: private_results
arg_out: 0 buffer float[7] 0.25 2 0.75 3 -0.5 -4 3
arg_in: 1 buffer float[3] 2.25 3.75 -4.5

[test]
kernel_name: spaces
arg_out: 0 buffer int[5] 1 2 4 0 1
arg_in: 1 int 0

[test]
kernel_name: atomics
global_size: 256
local_size: 64
arg_in: 0 buffer int[4] 0 0 5 0
arg_out: 0 buffer int[4] 256 255 9 256

[test]
kernel_name: reverse
global_size: 128
local_size: 128
arg_out: 0 buffer int[4] 127 126 125 124

[test]
kernel_name: calls_kernel
arg_out: 0 buffer int[4] 114 14 7 4

[test]
kernel_name: copies
global_size: 4
local_size: 4
arg_out: 0 buffer int[4] 2 6 10 14
arg_in: 1 buffer int[8] 1 2 3 4 5 6 7 8

[test]
kernel_name: narrow
arg_out: 0 buffer int[4] -3 253 127 3
arg_in: 1 char -3

[test]
kernel_name: dimensions
global_size: 2
global_offset: 9
arg_out: 0 buffer int[4] 9 0 2 1
arg_in: 1 uint 0
!*/

typedef struct {
    char tag;
    int4 values;
    int more[20];
} Record;

__attribute__((noinline)) Record changed(Record record, private int *amount) {
    record.values.x += *amount;
    return record;
}

kernel void structs(global int *out, int2 given) {
    Record record = {7, (int4)(given.x + given.y), {0}};
    int amount = 100;
    record.more[given.y] = given.x;
    Record copy = changed(record, &amount);
    vstore4((int4)(copy.values.x, record.values.x, copy.tag, copy.more[10]), 0, out);
}

constant int table[] = {10, 20, 30};

typedef struct {
    constant int *numbers;
    private int *own;
} Pointers;

kernel void pointers_in_structs(global int *out, int index) {
    int own[3] = {3, 4, 5};
    Pointers all[3] = {{table, own}, {table, own}, {table, own}};
    Pointers copy = all[index];
    vstore3((int3)(copy.numbers[index], copy.own[index], sizeof copy), 0, out);
}

kernel void private_results(global float *out, constant float *in) {
    float2 whole;
    float2 parts = fract(vload2(0, in), &whole);
    float rest;
    int2 quotient;
    remquo((float2)(9), (float2)(3), &quotient);
    vstore4((float4)(parts.x, whole.x, parts.y, whole.y), 0, out);
    out[4] = modf(in[2], &rest);
    out[5] = rest;
    out[6] = quotient.y;
}

__attribute__((noinline)) int space_of(int *pointer) {
    return (to_global(pointer) != 0) + 2 * (to_local(pointer) != 0) + 4 * (to_private(pointer) != 0);
}

kernel void spaces(global int *out, int index) {
    local int shared[2];
    int own;
    local int *volatile first = shared + index;
    local int *volatile none = 0;
    out[0] = space_of(out);
    out[1] = space_of(shared);
    out[2] = space_of(&own);
    out[3] = first == 0;
    out[4] = none == 0;
}

kernel void atomics(global int *counts) {
    local int arrived;
    arrived = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_inc(&arrived);
    atomic_inc(counts);
    atomic_max(counts + 1, (int)get_global_id(0));
    atomic_cmpxchg(counts + 2, 5, 9);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0)
        atomic_fetch_add((global atomic_int *)counts + 3, arrived);
}

__attribute__((noinline)) int exchange(local int *shared, int value) {
    shared[127 - get_local_id(0)] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    return shared[get_local_id(0)];
}

kernel __attribute__((reqd_work_group_size(128, 1, 1))) void reverse(global int *out) {
    local int shared[128];
    int value = exchange(shared, get_local_id(0));
    if (get_local_id(0) < 4)
        out[get_local_id(0)] = value;
}

kernel void calls_kernel(global int *out) {
    structs(out, (int2)(4, 10));
}

kernel void copies(global int *out, global const int *in) {
    local int shared[4];
    event_t event = async_work_group_strided_copy(shared, in, 4, 2, 0);
    wait_group_events(1, &event);
    shared[get_local_id(0)] *= 2;
    barrier(CLK_LOCAL_MEM_FENCE);
    event = async_work_group_copy(out, shared, 4, 0);
    wait_group_events(1, &event);
}

kernel void narrow(global int *out, char value) {
    vstore4((int4)(min(value, (char)1), max((uchar)value, (uchar)1), sub_sat((char)126, value), abs(value)), 0, out);
}

kernel void dimensions(global int *out, uint first) {
    if (get_global_id(0) == 9)
        vstore4((int4)(get_global_offset(first), get_global_offset(first + 4), get_global_size(first),
                       get_global_size(first + 3)), 0, out);
}
