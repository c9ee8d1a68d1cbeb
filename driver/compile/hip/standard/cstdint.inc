#pragma once
#include <stdint.h>

namespace std {
#define __HSACC_USE(name) using ::name##_t; using ::u##name##_t;
#define __HSACC_USE_WIDTH(bits) __HSACC_USE(int##bits) __HSACC_USE(int_least##bits) __HSACC_USE(int_fast##bits)
__HSACC_USE_WIDTH(8) __HSACC_USE_WIDTH(16) __HSACC_USE_WIDTH(32) __HSACC_USE_WIDTH(64)
__HSACC_USE(intmax) __HSACC_USE(intptr)
#undef __HSACC_USE_WIDTH
#undef __HSACC_USE
}
