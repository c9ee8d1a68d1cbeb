// Vector comparisons. v_cmpx_* uses the same rows.

#include "sim/alu/float_math.h"
#include "sim/alu/valu.h"

// clang-format off
#define COMPARE(X, name, T, test) X(v_cmp_##name, BOOL, T, T, NONE, PLAIN, test)

#define EVERY_TYPE(X, suffix, T) \
    COMPARE(X, f_##suffix, T, false) \
    COMPARE(X, lt_##suffix, T, a < b) \
    COMPARE(X, eq_##suffix, T, a == b) \
    COMPARE(X, le_##suffix, T, a <= b) \
    COMPARE(X, gt_##suffix, T, a > b) \
    COMPARE(X, ge_##suffix, T, a >= b)

#define INTEGER(X, suffix, T) \
    EVERY_TYPE(X, suffix, T) \
    COMPARE(X, ne_##suffix, T, a != b) \
    COMPARE(X, t_##suffix, T, true)

#define FLOAT(X, suffix, T, BITS) \
    EVERY_TYPE(X, suffix, T) \
    COMPARE(X, lg_##suffix, T, (a < b) | (a > b)) \
    COMPARE(X, o_##suffix, T, !isunordered(a, b)) \
    COMPARE(X, u_##suffix, T, isunordered(a, b)) \
    COMPARE(X, nge_##suffix, T, !(a >= b)) \
    COMPARE(X, nlg_##suffix, T, !((a < b) | (a > b))) \
    COMPARE(X, ngt_##suffix, T, !(a > b)) \
    COMPARE(X, nle_##suffix, T, !(a <= b)) \
    COMPARE(X, neq_##suffix, T, a != b) \
    COMPARE(X, nlt_##suffix, T, !(a < b)) \
    COMPARE(X, tru_##suffix, T, true) \
    X(v_cmp_class_##suffix, BOOL, T, U32, NONE, RAW_INPUT, b >> float_class(LOAD_##BITS(a), FORMAT_##T) & 1)

#define ROWS(X) \
    INTEGER(X, u32, U32) INTEGER(X, i32, I32) INTEGER(X, u64, U64) INTEGER(X, i64, I64) \
    INTEGER(X, u16, U16) INTEGER(X, i16, I16) \
    FLOAT(X, f32, F32, U32) FLOAT(X, f64, F64, U64) FLOAT(X, f16, F16, U16)
// clang-format on

VALU_TABLE(valu_compare_table, ROWS);
