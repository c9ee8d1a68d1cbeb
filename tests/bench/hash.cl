// Integer arithmetic and nothing else: each work-item stirs its own word.
__kernel void hash(uint rounds, __global uint *out) {
    uint word = get_global_id(0);
    for (uint round = 0; round < rounds; round++) {
        word = (word ^ word >> 16) * 0x7feb352d + round;
        word = (word ^ word >> 15) * 0x846ca68b;
    }
    out[get_global_id(0)] = word;
}
