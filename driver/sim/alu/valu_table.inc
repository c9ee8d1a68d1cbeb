// Defines the meanings of the rows in the file ROWS, and lists them in the MeaningTable TABLE.
#define LIKE(...)
#define MIX VALU
#define DOT VALU
#define DOT_SATURABLE VALU_SATURABLE

#define VALU(name, ...) DEFINE_MEANING(name, false, __VA_ARGS__)
#define VALU_SATURABLE(name, R, A, B, C, flags, ...) \
    DEFINE_MEANING(name, false, R, A, B, C, flags, __VA_ARGS__) \
    DEFINE_MEANING(name##_clamped, true, R, A, B, C, flags, clamp_to(TYPE_##R, (int64_t)(__VA_ARGS__)))
#include ROWS
#undef VALU
#undef VALU_SATURABLE

#define VALU(name, ...) {OP_##name, false, {name##_portable, name##_avx2}},
#define VALU_SATURABLE(name, ...) VALU(name, ) {OP_##name, true, {name##_clamped_portable, name##_clamped_avx2}},
static const RowMeaning meanings[] = {
#include ROWS // NOLINT(readability-duplicate-include)
};

const MeaningTable TABLE = {meanings, COUNT_OF(meanings)};
