// Scalar ALU opcodes. A row is X(name, result type, types of a and b, form, expression). The expression may
// also use `d`, the result's old value, and read and assign `scc`.

#include "sim/alu/integer_math.h"
#include "sim/decode/bind.h"
#include "sim/wave.h"

typedef enum {
    PLAIN,
    TESTS,       // SCC says whether the result is not zero
    COMPARES,    // there is no result operand, and the expression is SCC
    SAVES_EXEC,  // b is EXEC, which goes to the result operand; the expression is the new EXEC
    WRITES_EXEC, // b is EXEC; the expression goes to both
} SaluForm;

typedef struct {
    const char *name;
    ValueType sources[2];
    SaluForm form;
    uint64_t (*meaning)(uint64_t a, uint64_t b, uint64_t d, bool *scc);
} SaluRow;

static uint64_t with_carry(uint64_t sum, bool *scc) {
    *scc = sum >> 32 != 0;
    return sum;
}

static int64_t with_overflow(int64_t sum, bool *scc) {
    *scc = sum != (int32_t)sum;
    return sum;
}

// Applies to each group of four bits: `spread` gives all ones if any is set, and otherwise one bit tells.
static uint64_t by_quads(uint64_t value, bool spread) {
    uint64_t result = 0;
    for (unsigned quad = 0; quad < 16; quad++)
        if (value >> 4 * quad & 15)
            result |= spread ? 15ULL << 4 * quad : 1ULL << quad;
    return result;
}

static uint64_t double_each_bit(uint32_t value) {
    uint64_t result = 0;
    for (unsigned bit = 0; bit < 32; bit++)
        result |= (uint64_t)(value >> bit & 1) * 3 << 2 * bit;
    return result;
}

// clang-format off
#define LOGIC(X, name, expression) \
    X(s_##name##_b32,          U32, U32, U32, TESTS, expression) \
    X(s_##name##_b64,          U64, U64, U64, TESTS, expression) \
    X(s_##name##_saveexec_b32, U32, U32, NONE, SAVES_EXEC, expression) \
    X(s_##name##_saveexec_b64, U64, U64, NONE, SAVES_EXEC, expression)

#define BOTH_WIDTHS(X, N, U, I) \
    X(s_mov_b##N,          U, U, NONE, PLAIN, a) \
    X(s_cmov_b##N,         U, U, NONE, PLAIN, *scc ? a : d) \
    X(s_cselect_b##N,      U, U, U, PLAIN, *scc ? a : b) \
    X(s_not_b##N,          U, U, NONE, TESTS, ~a) \
    X(s_lshl_b##N,         U, U, U32, TESTS, a << b % (N)) \
    X(s_lshr_b##N,         U, U, U32, TESTS, a >> b % (N)) \
    X(s_ashr_i##N,         I, I, U32, TESTS, a >> b % (N)) \
    X(s_bfm_b##N,          U, U32, U32, PLAIN, low_bits(a % (N)) << b % (N)) \
    X(s_bfe_u##N,          U, U, U32, TESTS, unsigned_field(a, b % (N), b >> 16 & 127)) \
    X(s_bfe_i##N,          I, I, U32, TESTS, signed_field(a, b % (N), b >> 16 & 127)) \
    X(s_brev_b##N,         U, U, NONE, PLAIN, reverse_bits(a) >> (64 - (N))) \
    X(s_wqm_b##N,          U, U, NONE, TESTS, by_quads(a, true)) \
    X(s_quadmask_b##N,     U, U, NONE, TESTS, by_quads(a, false)) \
    X(s_bcnt0_i32_b##N,    U32, U, NONE, TESTS, (N) - count_ones(a)) \
    X(s_bcnt1_i32_b##N,    U32, U, NONE, TESTS, count_ones(a)) \
    X(s_ff0_i32_b##N,      I32, U, NONE, PLAIN, lowest_one(~a)) \
    X(s_ff1_i32_b##N,      I32, U, NONE, PLAIN, lowest_one(a)) \
    X(s_flbit_i32_b##N,    I32, U, NONE, PLAIN, leading_zeros(a, N)) \
    X(s_bitset0_b##N,      U, U32, NONE, PLAIN, d & ~(1ULL << a % (N))) \
    X(s_bitset1_b##N,      U, U32, NONE, PLAIN, d | 1ULL << a % (N)) \
    X(s_andn1_saveexec_b##N, U, U, NONE, SAVES_EXEC, ~a & b) \
    X(s_orn1_saveexec_b##N,  U, U, NONE, SAVES_EXEC, ~a | b) \
    X(s_andn1_wrexec_b##N,   U, U, NONE, WRITES_EXEC, ~a & b) \
    X(s_andn2_wrexec_b##N,   U, U, NONE, WRITES_EXEC, a & ~b) \
    X(s_bitcmp0_b##N,      U, U, U32, COMPARES, !(a >> b % (N) & 1)) \
    X(s_bitcmp1_b##N,      U, U, U32, COMPARES, a >> b % (N) & 1)

#define COMPARE(X, name, operator) \
    X(s_cmp_##name##_i32,  U32, I32, I32, COMPARES, a operator b) \
    X(s_cmp_##name##_u32,  U32, U32, U32, COMPARES, a operator b) \
    X(s_cmpk_##name##_i32, U32, I32, I16, COMPARES, a operator b) \
    X(s_cmpk_##name##_u32, U32, U32, U16, COMPARES, a operator b)

#define ROWS(X) \
    BOTH_WIDTHS(X, 32, U32, I32) BOTH_WIDTHS(X, 64, U64, I64) \
    LOGIC(X, and, a & b) LOGIC(X, or, a | b) LOGIC(X, xor, a ^ b) LOGIC(X, andn2, a & ~b) LOGIC(X, orn2, a | ~b) \
    LOGIC(X, nand, ~(a & b)) LOGIC(X, nor, ~(a | b)) LOGIC(X, xnor, ~(a ^ b)) \
    COMPARE(X, eq, ==) COMPARE(X, lg, !=) COMPARE(X, gt, >) COMPARE(X, ge, >=) COMPARE(X, lt, <) COMPARE(X, le, <=) \
    X(s_add_nc_u64,      U64, U64, U64, PLAIN, a + b) \
    X(s_sub_nc_u64,      U64, U64, U64, PLAIN, a - b) \
    X(s_mul_u64,         U64, U64, U64, PLAIN, a * b) \
    X(s_cmp_eq_u64,      U32, U64, U64, COMPARES, a == b) \
    X(s_cmp_lg_u64,      U32, U64, U64, COMPARES, a != b) \
    X(s_add_u32,         U32, U32, U32, PLAIN, with_carry((uint64_t)a + b, scc)) \
    X(s_sub_u32,         U32, U32, U32, PLAIN, with_carry((uint64_t)a - b, scc)) \
    X(s_addc_u32,        U32, U32, U32, PLAIN, with_carry((uint64_t)a + b + *scc, scc)) \
    X(s_subb_u32,        U32, U32, U32, PLAIN, with_carry((uint64_t)a - b - *scc, scc)) \
    X(s_add_i32,         I32, I32, I32, PLAIN, with_overflow((int64_t)a + b, scc)) \
    X(s_sub_i32,         I32, I32, I32, PLAIN, with_overflow((int64_t)a - b, scc)) \
    X(s_lshl1_add_u32,   U32, U32, U32, PLAIN, with_carry(((uint64_t)a << 1) + b, scc)) \
    X(s_lshl2_add_u32,   U32, U32, U32, PLAIN, with_carry(((uint64_t)a << 2) + b, scc)) \
    X(s_lshl3_add_u32,   U32, U32, U32, PLAIN, with_carry(((uint64_t)a << 3) + b, scc)) \
    X(s_lshl4_add_u32,   U32, U32, U32, PLAIN, with_carry(((uint64_t)a << 4) + b, scc)) \
    X(s_min_i32,         I32, I32, I32, PLAIN, (*scc = a < b) ? a : b) \
    X(s_min_u32,         U32, U32, U32, PLAIN, (*scc = a < b) ? a : b) \
    X(s_max_i32,         I32, I32, I32, PLAIN, (*scc = a > b) ? a : b) \
    X(s_max_u32,         U32, U32, U32, PLAIN, (*scc = a > b) ? a : b) \
    X(s_mul_i32,         U32, U32, U32, PLAIN, a * b) \
    X(s_mul_hi_u32,      U32, U32, U32, PLAIN, (uint64_t)a * b >> 32) \
    X(s_mul_hi_i32,      I32, I32, I32, PLAIN, (int64_t)a * b >> 32) \
    X(s_abs_i32,         U32, I32, NONE, TESTS, llabs(a)) \
    X(s_absdiff_i32,     U32, U32, U32, TESTS, llabs((int32_t)(a - b))) \
    X(s_flbit_i32,       I32, I32, NONE, PLAIN, leading_sign_bits(a, 32)) \
    X(s_flbit_i32_i64,   I32, I64, NONE, PLAIN, leading_sign_bits(a, 64)) \
    X(s_sext_i32_i8,     I32, U32, NONE, PLAIN, sign_extend(a, 8)) \
    X(s_sext_i32_i16,    I32, I16, NONE, PLAIN, a) \
    X(s_pack_ll_b32_b16, U32, U32, U32, PLAIN, b << 16 | (a & 0xffff)) \
    X(s_pack_lh_b32_b16, U32, U32, U32, PLAIN, (b & 0xffff0000) | (a & 0xffff)) \
    X(s_pack_hl_b32_b16, U32, U32, U32, PLAIN, b << 16 | a >> 16) \
    X(s_pack_hh_b32_b16, U32, U32, U32, PLAIN, (b & 0xffff0000) | a >> 16) \
    X(s_bitreplicate_b64_b32, U64, U32, NONE, PLAIN, double_each_bit(a)) \
    X(s_movk_i32,        I32, I16, NONE, PLAIN, a) \
    X(s_cmovk_i32,       I32, I16, NONE, PLAIN, *scc ? a : (int32_t)d) \
    X(s_addk_i32,        I32, I16, NONE, PLAIN, with_overflow((int64_t)(int32_t)d + a, scc)) \
    X(s_mulk_i32,        I32, I16, NONE, PLAIN, (int64_t)(int32_t)d * a)

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types.
#define AS_NONE(value) (value)
#define AS_U16(value) ((uint32_t)(uint16_t)(value))
#define AS_I16(value) ((int32_t)(int16_t)(value))
#define AS_U32(value) ((uint32_t)(value))
#define AS_I32(value) ((int32_t)(value))
#define AS_U64(value) ((uint64_t)(value))
#define AS_I64(value) ((int64_t)(value))

#define DEFINE(name, R, A, B, form, expression) \
    static uint64_t name(uint64_t raw_a, uint64_t raw_b, uint64_t d, bool *scc) { \
        const __typeof__(AS_##A(raw_a)) a = AS_##A(raw_a); \
        const __typeof__(AS_##B(raw_b)) b = AS_##B(raw_b); \
        (void)b, (void)d, (void)scc; \
        return (uint64_t)AS_##R(expression); \
    }
#define ROW(name, R, A, B, form, expression) {#name, {TYPE_##A, TYPE_##B}, form, name},
// NOLINTEND(bugprone-macro-parentheses)

ROWS(DEFINE) // NOLINT(readability-non-const-parameter): some rows assign SCC
static const SaluRow rows[] = {ROWS(ROW)};
// clang-format on

enum { RESULT, A, B };

static void execute_salu(Wave *wave, const Instruction *instruction) {
    const SaluRow *row = instruction->row;
    const Operand *operands = instruction->operands;
    uint64_t b = scalar_read(wave, &operands[B]);
    uint64_t result =
        row->meaning(scalar_read(wave, &operands[A]), b, scalar_read(wave, &operands[RESULT]), &wave->scc);
    if (row->form != PLAIN)
        wave->scc = result != 0;
    scalar_write(wave, &operands[RESULT], row->form == SAVES_EXEC ? b : result);
    if (row->form >= SAVES_EXEC)
        scalar_write(wave, &operands[B], result);
}

bool salu_bind(Binding *binding) {
    const SaluRow *row = FIND_ROW(rows, binding->syntax.name);
    if (!row)
        return false;
    Instruction *instruction = binding->instruction;
    unsigned first = row->form == COMPARES ? A : RESULT;
    if (first + binding->syntax.operand_count != (row->sources[1] == TYPE_NONE ? 2 : 3))
        return false;
    memcpy(&instruction->operands[first], binding->syntax.operands,
           binding->syntax.operand_count * sizeof(Operand));
    if (row->form >= SAVES_EXEC)
        instruction->operands[B] =
            (Operand){.kind = OPERAND_SGPR, .index = SGPR_EXEC, .count = row->sources[0] == TYPE_U64 ? 2 : 1};
    operand_settle(&instruction->operands[A], row->sources[0]);
    operand_settle(&instruction->operands[B], row->sources[1]);
    instruction->row = row;
    instruction->execute = execute_salu;
    instruction->instruction_class = CLASS_SCALAR_ALU;
    return true;
}
