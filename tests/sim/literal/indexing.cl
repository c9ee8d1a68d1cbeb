/*!
[config]
name: a vector that the compiler indexes through M0
global_size: 4
local_size: 4

[test]
kernel_name: pick
arg_in:  0 buffer int16[1] 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15
arg_in:  1 buffer int2[4] 3 3  15 14  0 15  9 9
arg_out: 2 buffer int[4] -1 14 15 -1
!*/

kernel void pick(volatile global int16 *in, global const int2 *places, global int *out) {
    int16 numbers = *in;
    int2 place = places[get_local_id(0)];
    numbers[place.x] = -1;
    __asm volatile("" : "+v"(numbers));
    out[get_local_id(0)] = numbers[place.y];
}
