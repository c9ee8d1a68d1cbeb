// The softmax of each row of a row-major matrix. Launch with one group of GROUP work-items for each row.
// The tests allow 8 ulp, for the errors of exp, the sum and the division together.

#define GROUP 128

typedef enum { MAXIMUM, SUM } Operation;

// Gives every work-item the result for the whole group.
static float combine(__local float *partial, Operation operation, float value) {
    const uint item = get_local_id(0);
    partial[item] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint step = GROUP / 2; step > 0; step /= 2) {
        if (item < step) {
            const float other = partial[item + step];
            partial[item] = value = operation == SUM ? value + other : fmax(value, other);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    return partial[0];
}

__kernel __attribute__((reqd_work_group_size(GROUP, 1, 1)))
void softmax(uint columns, __global const float *restrict in, __global float *restrict out) {
    __local float maxima[GROUP], sums[GROUP];
    in += get_group_id(0) * columns;
    out += get_group_id(0) * columns;

    // Subtracting the maximum keeps exp from overflowing.
    float highest = -INFINITY;
    for (uint i = get_local_id(0); i < columns; i += GROUP)
        highest = fmax(highest, in[i]);
    highest = combine(maxima, MAXIMUM, highest);

    float sum = 0.0f;
    for (uint i = get_local_id(0); i < columns; i += GROUP) {
        out[i] = exp(in[i] - highest);
        sum += out[i];
    }
    sum = combine(sums, SUM, sum);

    for (uint i = get_local_id(0); i < columns; i += GROUP)
        out[i] /= sum;
}

/*!
[config]
name: softmax
kernel_name: softmax
local_size: 128 1 1

[test]
name: rows longer than a group
global_size: 896 1 1
arg_in: 0 uint 300
arg_in: 1 buffer float[2100] file data/softmax_in.npy
arg_out: 2 buffer float[2100] file data/softmax_300.npy tolerance 8 ulp

[test]
name: rows shorter than a wave
global_size: 5376 1 1
arg_in: 0 uint 50
arg_in: 1 buffer float[2100] file data/softmax_in.npy
arg_out: 2 buffer float[2100] file data/softmax_50.npy tolerance 8 ulp
!*/
