/*!
[config]
name: fp8 and bf8 with a bias that is one more, and NaN in place of -0
device_regex: gfx942

[test]
name: FNUZ to f32
kernel_name: widen
arg_in: 0 uint 0xff7e7b01
arg_out: 1 buffer float[6] 0x1p-10 176 224 -240 0x1p-17 28672

[test]
name: f32 to FNUZ
kernel_name: narrow
arg_in: 0 buffer float[4] 17 -19 1000 0x1p-9
arg_out: 1 buffer uint[2] 0x0280e260 0x1c68d150
!*/

#include "fp8.h"
