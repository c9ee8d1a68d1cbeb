// All but std::byte.
#pragma once
#include <hip/hip_runtime.h>
#include <stddef.h>

namespace std {
using ::max_align_t;
using ::ptrdiff_t;
using ::size_t;
using nullptr_t = decltype(nullptr);
}
