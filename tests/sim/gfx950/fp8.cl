/*!
[config]
name: fp8 and bf8 in the OCP formats
device_regex: gfx950|gfx12

# From the OCP 8-bit specification: the least denormal, the largest number and the specials.
[test]
name: OCP to f32
kernel_name: widen
arg_in: 0 uint 0x807e7b01
arg_out: 1 buffer float[6] 0x1p-9 352 448 -0.0 0x1p-16 57344

# 17 and 19 are ties in fp8. 1000 overflows it to NaN.
[test]
name: f32 to OCP
kernel_name: narrow
arg_in: 0 buffer float[4] 17 -19 1000 0x1p-9
arg_out: 1 buffer uint[2] 0x017fda58 0x1864cd4c
!*/

#include "fp8.h"
