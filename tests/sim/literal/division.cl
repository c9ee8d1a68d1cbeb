/*!
[config]
name: quotients of doubles that lie next to a tie, where rounding twice goes wrong
kernel_name: divide
global_size: 4

# The host's division gave the results.
[test]
name: middling
arg_in:  1 buffer double2[4] 0x1.2495ce841d5f9p+0 0x1.4164d9f767c45p+0  0x1.23e65cb8b5139p+0 0x1.d76d4f1446bebp+0 \
                             0x1.aa1c11dd0f2fcp+1000 0x1.d7210076ce2efp+3  0x1.19f0b313c2741p+1020 0x1.687c9377b9aa3p+1020
arg_out: 0 buffer double[4] 0x1.d21b1b95264bap-1 0x1.3d05a17d73261p-1 0x1.cf13439de4607p+996 0x1.9070bc5b37485p-1

[test]
name: large
arg_in:  1 buffer double2[4] 0x1.45ccc29b96c9cp+960 0x1.a6eb8bd69fe29p-40  0x1.5f066cf49a49dp+960 0x1.87b0bec1d7da1p-40 \
                             0x1.269c658045cf0p+500 0x1.3fc1ef17fd375p-480  0x1.1d8f69776bc7cp+500 0x1.28276e6a16a3bp-480
arg_out: 0 buffer double[4] 0x1.8a6c59f6f3f0cp+999 0x1.cad819d1ed330p+999 0x1.d7bc215feed92p+979 0x1.edaf611ca1087p+979

[test]
name: small
arg_in:  1 buffer double2[4] 0x1.82ac3b2fd57afp-1000 0x1.de5277814e8a3p-30  0x1.1d4e792f63e94p-990 0x1.3fd4292edcf45p+10 \
                             0x1.abfecd2426806p-990 0x1.bb2ed035b7399p+10  0x1.3694df64ad6f9p-1020 0x1.63b22c4069545p-1021
arg_out: 0 buffer double[4] 0x1.9de5d3d6b7a7bp-971 0x1.c8bc20fbc4a3ap-1001 0x1.ee744298a1854p-1001 0x1.bf0f92e10a53ap+0

[test]
name: denormal
arg_in:  1 buffer double2[4] 0x1.eaca0e50d9113p-1010 0x1.f2a393e42cabdp+14  0x1.1a955b242402bp-1010 0x1.fafa7577234b8p+14 \
                             0x1.96ac6b36014a6p-1010 0x1.334b2bdb48ec7p+14  0x1.91bad64e98392p-1010 0x1.1d624535c457bp+14
arg_out: 0 buffer double[4] 0x0.3efe144273af0p-1022 0x0.23ac3cd21f618p-1022 0x0.54b2a511ff79dp-1022 0x0.5a1777ade3811p-1022
!*/

#pragma OPENCL EXTENSION cl_khr_fp64 : enable

kernel void divide(global double *out, global const double2 *in) {
    double2 pair = in[get_global_id(0)];
    out[get_global_id(0)] = pair.x / pair.y;
}
