kernel void widen(uint codes, global float *out) {
    out[0] = __builtin_amdgcn_cvt_f32_fp8(codes, 0);
    out[1] = __builtin_amdgcn_cvt_f32_fp8(codes, 1);
    vstore2(__builtin_amdgcn_cvt_pk_f32_fp8(codes, true), 1, out);
    vstore2(__builtin_amdgcn_cvt_pk_f32_bf8(codes, false), 2, out);
}

kernel void narrow(global float *in, global uint *out) {
    out[0] = __builtin_amdgcn_cvt_pk_fp8_f32(in[2], in[3],
                                             __builtin_amdgcn_cvt_pk_fp8_f32(in[0], in[1], 0, false), true);
    out[1] = __builtin_amdgcn_cvt_pk_bf8_f32(in[2], in[3],
                                             __builtin_amdgcn_cvt_pk_bf8_f32(in[0], in[1], 0, false), true);
}
