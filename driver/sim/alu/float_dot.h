// v_dot2_f32_f16 and v_dot2_f32_bf16.
#pragma once

#include "sim/alu/narrow_float.h"

// `a` and `b` are pairs in that format.
float float_dot(uint32_t a, uint32_t b, float c, NarrowFormat format, uint32_t mode);
