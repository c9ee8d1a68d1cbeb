kernel void broken(global int *out) {
    *out = no_such_name;
}
