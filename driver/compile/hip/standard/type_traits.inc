// The traits that hiprtc's header lacks, most of them through clang's built-ins.
#pragma once
#include <cstddef>

namespace std {
// hiprtc's own overlook qualifiers and a few types.
#define __HSACC_UNQUALIFIED(name)                                                                                  \
    template <class _T> struct name<const _T> : name<_T> {};                                                       \
    template <class _T> struct name<volatile _T> : name<_T> {};                                                    \
    template <class _T> struct name<const volatile _T> : name<_T> {};
__HSACC_UNQUALIFIED(is_integral) __HSACC_UNQUALIFIED(is_floating_point) __HSACC_UNQUALIFIED(is_arithmetic)
template <> struct is_integral<char16_t> : true_type {};
template <> struct is_integral<char32_t> : true_type {};
template <> struct is_arithmetic<char16_t> : true_type {};
template <> struct is_arithmetic<char32_t> : true_type {};
template <> struct is_arithmetic<long double> : true_type {};

#define __HSACC_VALUE(name) template <class... _T> constexpr auto name##_v = name<_T...>::value;
#define __HSACC_VALUE_1(name) template <class _T> constexpr auto name##_v = name<_T>::value;
#define __HSACC_VALUE_2(name) template <class _T, class _U> constexpr auto name##_v = name<_T, _U>::value;
#define __HSACC_IS(name, test) template <class _T> struct name : bool_constant<test> {}; __HSACC_VALUE_1(name)
#define __HSACC_IS_2(name)                                                                                         \
    template <class _T, class _U> struct name : bool_constant<__##name(_T, _U)> {}; __HSACC_VALUE_2(name)
#define __HSACC_IS_N(name)                                                                                         \
    template <class _T, class... _A> struct name : bool_constant<__##name(_T, _A...)> {};                          \
    template <class _T, class... _A> constexpr bool name##_v = name<_T, _A...>::value;
#define __HSACC_BUILT_IN(name) __HSACC_IS(name, __##name(_T))
#define __HSACC_TYPE(name, ...)                                                                                    \
    template <class _T> struct name { using type = __VA_ARGS__; };                                                 \
    template <class _T> using name##_t = typename name<_T>::type;
#define __HSACC_CHANGE(name) __HSACC_TYPE(name, __##name(_T))

__HSACC_VALUE_1(is_integral) __HSACC_VALUE_1(is_floating_point) __HSACC_VALUE_1(is_arithmetic)
__HSACC_VALUE_1(is_signed) __HSACC_VALUE_1(is_scalar) __HSACC_VALUE_2(is_same) __HSACC_VALUE_2(is_convertible)

__HSACC_BUILT_IN(is_void) __HSACC_BUILT_IN(is_array) __HSACC_BUILT_IN(is_enum) __HSACC_BUILT_IN(is_union)
__HSACC_BUILT_IN(is_class) __HSACC_BUILT_IN(is_function) __HSACC_BUILT_IN(is_pointer) __HSACC_BUILT_IN(is_reference)
__HSACC_BUILT_IN(is_lvalue_reference) __HSACC_BUILT_IN(is_rvalue_reference) __HSACC_BUILT_IN(is_member_pointer)
__HSACC_BUILT_IN(is_member_object_pointer) __HSACC_BUILT_IN(is_member_function_pointer)
__HSACC_BUILT_IN(is_fundamental) __HSACC_BUILT_IN(is_object) __HSACC_BUILT_IN(is_compound)
__HSACC_BUILT_IN(is_const) __HSACC_BUILT_IN(is_volatile) __HSACC_BUILT_IN(is_trivial)
__HSACC_BUILT_IN(is_trivially_copyable) __HSACC_BUILT_IN(is_standard_layout) __HSACC_BUILT_IN(is_empty)
__HSACC_BUILT_IN(is_polymorphic) __HSACC_BUILT_IN(is_abstract) __HSACC_BUILT_IN(is_final)
__HSACC_BUILT_IN(is_aggregate) __HSACC_BUILT_IN(is_destructible) __HSACC_BUILT_IN(is_trivially_destructible)
__HSACC_IS(is_unsigned, is_arithmetic<_T>::value && !is_signed<_T>::value)
__HSACC_IS(is_null_pointer, __is_same(__remove_cv(_T), nullptr_t))
__HSACC_IS(is_default_constructible, __is_constructible(_T))
__HSACC_IS(is_copy_constructible, __is_constructible(_T, __add_lvalue_reference(const _T)))
__HSACC_IS(is_move_constructible, __is_constructible(_T, __add_rvalue_reference(_T)))
__HSACC_IS_2(is_base_of) __HSACC_IS_2(is_assignable) __HSACC_IS_2(is_trivially_assignable)
__HSACC_IS_N(is_constructible) __HSACC_IS_N(is_trivially_constructible) __HSACC_IS_N(is_nothrow_constructible)

__HSACC_CHANGE(remove_const) __HSACC_CHANGE(remove_volatile) __HSACC_CHANGE(remove_cv) __HSACC_CHANGE(remove_pointer)
__HSACC_CHANGE(remove_extent) __HSACC_CHANGE(remove_all_extents) __HSACC_CHANGE(add_pointer)
__HSACC_CHANGE(add_lvalue_reference) __HSACC_CHANGE(add_rvalue_reference) __HSACC_CHANGE(decay)
__HSACC_CHANGE(make_signed) __HSACC_CHANGE(make_unsigned) __HSACC_CHANGE(underlying_type)
__HSACC_TYPE(remove_reference, __remove_reference_t(_T)) __HSACC_TYPE(add_const, const _T)
__HSACC_TYPE(add_volatile, volatile _T) __HSACC_TYPE(add_cv, const volatile _T)
#if __cplusplus >= 202002L
__HSACC_CHANGE(remove_cvref) __HSACC_TYPE(type_identity, _T)
#endif

template <class _T> struct alignment_of : integral_constant<size_t, alignof(_T)> {};
template <class _T> struct rank : integral_constant<size_t, __array_rank(_T)> {};
template <class _T, unsigned _N = 0> struct extent : integral_constant<size_t, __array_extent(_T, _N)> {};
template <class _T, unsigned _N = 0> constexpr size_t extent_v = extent<_T, _N>::value;
__HSACC_VALUE_1(alignment_of) __HSACC_VALUE_1(rank)

template <class...> using void_t = void;
template <bool _B, class _T = void> using enable_if_t = typename enable_if<_B, _T>::type;
template <bool _B, class _T, class _F> struct conditional { using type = _T; };
template <class _T, class _F> struct conditional<false, _T, _F> { using type = _F; };
template <bool _B, class _T, class _F> using conditional_t = typename conditional<_B, _T, _F>::type;
template <class _T> __host__ __device__ add_rvalue_reference_t<_T> declval() noexcept;

template <class...> struct conjunction : true_type {};
template <class _T, class... _R>
struct conjunction<_T, _R...> : conditional_t<sizeof...(_R) != 0 && bool(_T::value), conjunction<_R...>, _T> {};
template <class...> struct disjunction : false_type {};
template <class _T, class... _R>
struct disjunction<_T, _R...> : conditional_t<sizeof...(_R) != 0 && !bool(_T::value), disjunction<_R...>, _T> {};
__HSACC_VALUE(conjunction) __HSACC_VALUE(disjunction) __HSACC_IS(negation, !bool(_T::value))

template <class...> struct common_type {};
template <class... _T> using common_type_t = typename common_type<_T...>::type;
template <class _T, class _U> using __either = decay_t<decltype(false ? declval<decay_t<_T>>() : declval<decay_t<_U>>())>;
template <class, class...> struct __common {};
template <class _T, class _U> struct __common<void_t<__either<_T, _U>>, _T, _U> { using type = __either<_T, _U>; };
template <class _T, class _U, class _V, class... _R>
struct __common<void_t<common_type_t<_T, _U>>, _T, _U, _V, _R...> : common_type<common_type_t<_T, _U>, _V, _R...> {};
template <class _T> struct common_type<_T> : common_type<_T, _T> {};
template <class _T, class _U, class... _R> struct common_type<_T, _U, _R...> : __common<void, _T, _U, _R...> {};
}
