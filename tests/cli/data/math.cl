// Each math flag changes this kernel's code.
kernel void math(global float *v) {
    size_t i = get_global_id(0);
    v[i] = sqrt(v[i]) / v[i + 1] + sin(v[i + 2]) + fmax(v[i + 3], exp(v[i + 4]));
}
