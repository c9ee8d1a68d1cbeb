uint helper(uint x);

kernel void caller(global uint *v) {
    v[get_global_id(0)] = helper(v[0]);
}
