/*!
[config]
kernel_name: add_one
dimensions: 1
global_size: 4 0 0

[test]
name: small
arg_out: 0 buffer int[4] 2 3 4 5
arg_in: 1 buffer int[4] 1 2 3 4

[test]
name: negative
arg_out: 0 buffer int[4] 0 -1 -2 -3
arg_in: 1 buffer int[4] -1 -2 -3 -4
!*/
kernel void add_one(global int *out, global const int *in) {
    out[get_global_id(0)] = in[get_global_id(0)] + 1;
}
