// Where the toolchain has libstdc++, that library checks these assertions. On hiprtc's header they check hsacc's own.
#include <stdint.h>

#include <hip/hip_runtime.h>

#include <cfloat>
#include <climits>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>

using namespace std;
#define HOLDS(...) static_assert(__VA_ARGS__, #__VA_ARGS__)
#define SAME(...) HOLDS(is_same_v<__VA_ARGS__>)

struct Base {};
struct Derived : Base { Derived(int); };
enum class Small : short {};

HOLDS(sizeof(std::int8_t) == 1 && sizeof(std::uint16_t) == 2 && sizeof(std::int_least32_t) == 4);
HOLDS(sizeof(std::uint_fast16_t) == 8 && sizeof(std::uintptr_t) == 8 && sizeof(std::intmax_t) == 8);
HOLDS(INT8_MIN == -128 && UINT16_MAX == 65535 && INT32_MIN == INT_MIN && UINT64_MAX == ~0ULL && SIZE_MAX == ~0UL);
SAME(decltype(UINT64_C(1)), uint64_t);
SAME(decltype(INT64_MIN), int64_t);
SAME(decltype(nullptr), std::nullptr_t);

HOLDS(is_integral_v<const int> && is_integral_v<char16_t> && is_floating_point_v<const volatile float>);
HOLDS(is_arithmetic_v<long double> && is_signed_v<const float> && !is_signed_v<Small> && !is_unsigned_v<Small>);
HOLDS(is_unsigned_v<const uint8_t> && is_unsigned_v<bool> && !is_unsigned_v<int *> && is_null_pointer_v<const std::nullptr_t>);
HOLDS(is_void_v<const void> && is_pointer_v<int *const> && is_enum_v<Small> && is_class_v<Base> && is_empty_v<Base>);
HOLDS(is_base_of_v<Base, Derived> && is_convertible_v<int, Derived> && is_constructible_v<Derived, int>);
HOLDS(!is_default_constructible_v<Derived> && is_copy_constructible_v<Derived> && is_trivially_copyable_v<Derived>);
HOLDS(rank_v<int[2][3]> == 2 && extent_v<int[2][3], 1> == 3 && alignment_of_v<double> == 8);
HOLDS(conjunction_v<> && !conjunction_v<true_type, false_type, void> && disjunction_v<false_type, true_type, void>);
HOLDS(negation_v<false_type> && !disjunction_v<false_type, false_type>);
SAME(remove_cv_t<const volatile int>, int);
SAME(remove_reference_t<int &&>, int);
SAME(decay_t<const int (&)[2]>, const int *);
SAME(make_unsigned_t<const char>, const unsigned char);
SAME(underlying_type_t<Small>, short);
SAME(common_type_t<char, const short, float>, float);
SAME(common_type_t<Derived *, Base *>, Base *);
SAME(conditional_t<false, int, enable_if_t<true, long>>, long);
SAME(decltype(declval<int>()), int &&);

HOLDS(numeric_limits<int64_t>::min() == INT64_MIN && numeric_limits<uint64_t>::max() == UINT64_MAX);
HOLDS(numeric_limits<const signed char>::lowest() == -128 && numeric_limits<bool>::max() && numeric_limits<bool>::digits == 1);
HOLDS(numeric_limits<int>::digits10 == 9 && numeric_limits<uint64_t>::digits10 == 19 && !numeric_limits<Base>::is_specialized);
HOLDS(numeric_limits<float>::lowest() == -FLT_MAX && numeric_limits<double>::epsilon() == DBL_EPSILON);
HOLDS(numeric_limits<float>::infinity() > FLT_MAX && numeric_limits<float>::min() == 0x1p-126f);
HOLDS(numeric_limits<float>::denorm_min() == 0x1p-149f && numeric_limits<double>::max_digits10 == 17);

__global__ void mark(std::uint32_t *out, float *lowest) {
    *out = UINT32_C(0x5eed1234);
    *lowest = numeric_limits<float>::lowest();
}
