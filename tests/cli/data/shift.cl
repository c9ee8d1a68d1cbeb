// Moves an image one texel to the left.
kernel void shift(read_only image2d_t in, sampler_t sampler, write_only image2d_t out) {
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    write_imagef(out, at, read_imagef(in, sampler, convert_float2(at) + (float2)(1.5f, 0.5f)));
}
