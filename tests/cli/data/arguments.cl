typedef struct { char tag; double value; } Pair;

kernel void mixed(char c, global float *data, short s, float3 v, local int *shared, Pair pair, uchar last) {
    shared[c] = s;
    data[get_global_id(0)] = v.x + pair.tag + last + shared[s];
}

// Names that C, C++ or Go would not take as they are.
kernel void class(global int *new, int this, int uint32_t, char pad0, long _9, int a_b, int aB, int __, int unix) {
    *new = this;
}

kernel void _class(void) {}
