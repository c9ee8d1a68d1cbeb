// The range and precision of the built-in types.
#pragma once
#include <type_traits>

namespace std {
template <class _T> struct numeric_limits { static constexpr bool is_specialized = false; };
template <class _T> struct numeric_limits<const _T> : numeric_limits<_T> {};
template <class _T> struct numeric_limits<volatile _T> : numeric_limits<_T> {};
template <class _T> struct numeric_limits<const volatile _T> : numeric_limits<_T> {};

template <class _T> struct __integer_limits {
    static constexpr bool is_specialized = true, is_signed = _T(-1) < _T(0), is_integer = true, is_exact = true;
    static constexpr bool has_infinity = false, has_quiet_NaN = false, is_iec559 = false, is_bounded = true;
    static constexpr int radix = 2, digits = __is_same(_T, bool) ? 1 : 8 * sizeof(_T) - is_signed;
    static constexpr int digits10 = digits * 30103 / 100000, max_digits10 = 0, min_exponent = 0, max_exponent = 0;
    static constexpr _T max() noexcept { return _T(~0ULL >> (64 - digits)); }
    static constexpr _T min() noexcept { return _T(is_signed ? -max() - 1 : 0); }
    static constexpr _T lowest() noexcept { return min(); }
    static constexpr _T epsilon() noexcept { return 0; }
    static constexpr _T denorm_min() noexcept { return 0; }
    static constexpr _T infinity() noexcept { return 0; }
    static constexpr _T quiet_NaN() noexcept { return 0; }
};
#define __HSACC_INTEGER(type) template <> struct numeric_limits<type> : __integer_limits<type> {};
#define __HSACC_INTEGERS(type) __HSACC_INTEGER(signed type) __HSACC_INTEGER(unsigned type)
__HSACC_INTEGER(bool) __HSACC_INTEGER(char) __HSACC_INTEGER(wchar_t) __HSACC_INTEGER(char16_t) __HSACC_INTEGER(char32_t)
__HSACC_INTEGERS(char) __HSACC_INTEGERS(short) __HSACC_INTEGERS(int) __HSACC_INTEGERS(long) __HSACC_INTEGERS(long long)
#undef __HSACC_INTEGERS
#undef __HSACC_INTEGER

#define __HSACC_FLOAT(type, name)                                                                                  \
    template <> struct numeric_limits<type> {                                                                      \
        static constexpr bool is_specialized = true, is_signed = true, is_integer = false, is_exact = false;       \
        static constexpr bool has_infinity = true, has_quiet_NaN = true, is_iec559 = true, is_bounded = true;      \
        static constexpr int radix = 2, digits = __##name##_MANT_DIG__, digits10 = __##name##_DIG__;               \
        static constexpr int max_digits10 = __##name##_DECIMAL_DIG__;                                              \
        static constexpr int min_exponent = __##name##_MIN_EXP__, max_exponent = __##name##_MAX_EXP__;             \
        static constexpr type max() noexcept { return __##name##_MAX__; }                                          \
        static constexpr type min() noexcept { return __##name##_MIN__; }                                          \
        static constexpr type lowest() noexcept { return -max(); }                                                 \
        static constexpr type epsilon() noexcept { return __##name##_EPSILON__; }                                  \
        static constexpr type denorm_min() noexcept { return __##name##_DENORM_MIN__; }                            \
        static constexpr type infinity() noexcept { return type(__builtin_huge_val()); }                           \
        static constexpr type quiet_NaN() noexcept { return type(__builtin_nan("")); }                             \
    };
__HSACC_FLOAT(float, FLT) __HSACC_FLOAT(double, DBL)
#undef __HSACC_FLOAT
}
