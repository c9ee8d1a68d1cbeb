// Stores the device libraries' own switches, so the optimized IR shows which ones were linked.
extern constant bool __oclc_finite_only_opt, __oclc_unsafe_math_opt, __oclc_wavefrontsize64;
extern constant int __oclc_ISA_version, __oclc_ABI_version;

kernel void controls(volatile global int *out) {
    *out = 110 + __oclc_finite_only_opt;
    *out = 120 + __oclc_unsafe_math_opt;
    *out = 130 + __oclc_wavefrontsize64;
    *out = __oclc_ISA_version;
    *out = __oclc_ABI_version;
}
