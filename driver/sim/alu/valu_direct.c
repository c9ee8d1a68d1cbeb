// The opcodes that kernels spend their time in, each as one executor for AVX2, where values stay in the
// host's registers from source to result. The tests compare them with their rows' meanings.
#include "sim/alu/valu.h"

#if defined(__x86_64__)
#include <immintrin.h>

#define DIRECTLY FOR_AVX2 INLINE

// Eight lanes. `flag` comes as all ones where a mask has a bit, and its top bits make the new mask.
typedef struct {
    Block a, b, c, a_high, b_high, c_high;
    Block low, high, flag;
} Values;

typedef struct {
    ValueType result, sources[3];
    uint64_t flags;
    void (*compute)(Values *x);
} Form;

// As block_of_mask, whose result clang does not pass to code for AVX2.
DIRECTLY Block lanes_of_mask(uint64_t mask, unsigned block) {
    return (Block)(((uint32_t)(mask >> BLOCK_LANES * block) & 1U << BLOCK_POSITIONS) != 0);
}

DIRECTLY Block is_below(Block a, Block b) {
    return (Block)(a < b);
}

// These two give 0 for a count of 32 or more.
DIRECTLY Block shift_left(Block value, Block count) {
    return (Block)_mm256_sllv_epi32((__m256i)value, (__m256i)count);
}

DIRECTLY Block shift_right(Block value, Block count) {
    return (Block)_mm256_srlv_epi32((__m256i)value, (__m256i)count);
}

DIRECTLY void shift_pair_left(Values *x, Block low, Block high, Block count) {
    x->low = shift_left(low, count);
    x->high = shift_left(high, count) | shift_right(low, 32 - count) | shift_left(low, count - 32);
}

DIRECTLY void multiply_to_pair(Values *x) {
    __m256i a = (__m256i)x->a, b = (__m256i)x->b;
    __m256i even = _mm256_mul_epu32(a, b),
            odd = _mm256_mul_epu32(_mm256_srli_epi64(a, 32), _mm256_srli_epi64(b, 32));
    x->low = (Block)_mm256_blend_epi32(even, _mm256_slli_epi64(odd, 32), 0xaa);
    x->high = (Block)_mm256_blend_epi32(_mm256_srli_epi64(even, 32), odd, 0xaa);
}

// Takes a carry from `flag`, and leaves one there.
DIRECTLY Block add_carrying(Values *x, Block a, Block b) {
    Block sum = a + b - x->flag;
    x->flag = (a & b) | ((a | b) & ~sum);
    return sum;
}

DIRECTLY void add_third_to_pair(Values *x) {
    x->low += x->c;
    x->flag = is_below(x->low, x->c);
    x->high = add_carrying(x, x->high, x->c_high);
}

DIRECTLY void write_blocks(Lanes *to, const Block *from, uint64_t active, unsigned blocks) {
    if (__builtin_expect(active == low_bits(blocks * BLOCK_LANES), true)) {
        FOR_BLOCKS(i, blocks)
            to->block[i] = from[i];
        return;
    }
    FOR_BLOCKS(i, blocks)
        _mm256_maskstore_epi32((int *)&to->block[i], (__m256i)lanes_of_mask(active, i), (__m256i)from[i]);
}

// NaNs, and other modes than the plain ones, are left to the general executor.
DIRECTLY void execute(Wave *wave, const Instruction *instruction, Form form, unsigned blocks) {
    const Operand *operands = instruction->operation.operands;
    Lanes spare[3][2];
    const Lanes *sources[3][2] = {{NULL}};
    FOR_BLOCKS(i, 3)
        if (form.sources[i] != TYPE_NONE)
            read_source(sources[i], spare[i], wave, &operands[SLOT_A + i], type_bits(form.sources[i]) == 64,
                        blocks);
    uint64_t mask_in = form.flags & READS_MASK ? scalar_read(wave, &operands[SLOT_MASK_IN]) : 0, mask_out = 0;
    Block low[MOST_BLOCKS], high[MOST_BLOCKS];
    __m256 nans = _mm256_setzero_ps();
    FOR_BLOCKS(i, blocks) {
        Values x = {.flag = lanes_of_mask(mask_in, i)};
        Block *words[3][2] = {{&x.a, &x.a_high}, {&x.b, &x.b_high}, {&x.c, &x.c_high}};
        FOR_BLOCKS(word, 6)
            if (form.sources[word / 2] != TYPE_NONE && word % 2 * 32 < type_bits(form.sources[word / 2]))
                *words[word / 2][word % 2] = sources[word / 2][word % 2]->block[i];
        form.compute(&x);
        low[i] = x.low;
        high[i] = x.high;
        mask_out |= (uint64_t)(unsigned)_mm256_movemask_ps((__m256)x.flag) << BLOCK_LANES * i;
        if (i % 2)
            nans = _mm256_or_ps(nans, _mm256_cmp_ps((__m256)low[i - 1], (__m256)low[i], _CMP_UNORD_Q));
    }
    if (form.result == TYPE_F32 &&
        (_mm256_movemask_ps(nans) || (wave->mode ^ MODE_PLAIN) & instruction->valu.plain_modes)) {
        instruction->valu.general(wave, instruction);
        return;
    }
    uint64_t active = wave_exec(wave);
    if (form.result != TYPE_BOOL)
        write_blocks(&wave->v[operands[SLOT_RESULT].index], low, active, blocks);
    if (type_bits(form.result) == 64)
        write_blocks(&wave->v[operands[SLOT_RESULT].index + 1], high, active, blocks);
    if (form.result == TYPE_BOOL || form.flags & WRITES_MASK)
        scalar_write(wave, &operands[form.result == TYPE_BOOL ? SLOT_RESULT : SLOT_MASK_OUT],
                     mask_out & active);
}

// clang-format off
#define F(word) ((__m256)x->word)
#define S(word) ((SignedBlock)x->word)
#define ORDER(ROW, name, is) \
    ROW(v_cmp_##name##_u32, BOOL, U32, U32, NONE, PLAIN, x->flag = (Block)(x->a is x->b)) \
    ROW(v_cmp_##name##_i32, BOOL, U32, U32, NONE, PLAIN, x->flag = (Block)(S(a) is S(b)))
#define ROWS(ROW) \
    ROW(v_add_f32,      F32, F32, F32,  NONE, PLAIN, x->low = (Block)(F(a) + F(b))) \
    ROW(v_sub_f32,      F32, F32, F32,  NONE, PLAIN, x->low = (Block)(F(a) - F(b))) \
    ROW(v_mul_f32,      F32, F32, F32,  NONE, PLAIN, x->low = (Block)(F(a) * F(b))) \
    ROW(v_fma_f32,      F32, F32, F32,  F32,  PLAIN, x->low = (Block)_mm256_fmadd_ps(F(a), F(b), F(c))) \
    ROW(v_mov_b32,      U32, U32, NONE, NONE, PLAIN, x->low = x->a) \
    ROW(v_and_b32,      U32, U32, U32,  NONE, PLAIN, x->low = x->a & x->b) \
    ROW(v_or_b32,       U32, U32, U32,  NONE, PLAIN, x->low = x->a | x->b) \
    ROW(v_xor_b32,      U32, U32, U32,  NONE, PLAIN, x->low = x->a ^ x->b) \
    ROW(v_lshlrev_b32,  U32, U32, U32,  NONE, PLAIN, x->low = x->b << (x->a & 31)) \
    ROW(v_lshrrev_b32,  U32, U32, U32,  NONE, PLAIN, x->low = x->b >> (x->a & 31)) \
    ROW(v_add_u32,      U32, U32, U32,  NONE, PLAIN, x->low = x->a + x->b) \
    ROW(v_sub_u32,      U32, U32, U32,  NONE, PLAIN, x->low = x->a - x->b) \
    ROW(v_mul_lo_u32,   U32, U32, U32,  NONE, PLAIN, x->low = x->a * x->b) \
    ROW(v_cndmask_b32,  U32, U32, U32,  NONE, READS_MASK, x->low = (x->b & x->flag) | (x->a & ~x->flag)) \
    ROW(v_add_co_u32,   U32, U32, U32,  NONE, WRITES_MASK, x->low = add_carrying(x, x->a, x->b)) \
    ROW(v_addc_co_u32,  U32, U32, U32,  NONE, READS_MASK | WRITES_MASK, x->low = add_carrying(x, x->a, x->b)) \
    ROW(v_lshlrev_b64,  U64, U32, U64,  NONE, PLAIN, shift_pair_left(x, x->b, x->b_high, x->a & 63)) \
    ROW(v_mad_u64_u32,  U64, U32, U32,  U64,  WRITES_MASK, multiply_to_pair(x); add_third_to_pair(x)) \
    ORDER(ROW, eq, ==) ORDER(ROW, ne, !=) ORDER(ROW, lt, <) ORDER(ROW, le, <=) ORDER(ROW, gt, >) ORDER(ROW, ge, >=)

#define DEFINE_SIZE(name, lanes, R, A, B, C, flags) \
    FOR_AVX2 static void name##_##lanes(Wave *wave, const Instruction *instruction) { \
        execute(wave, instruction, (Form){TYPE_##R, {TYPE_##A, TYPE_##B, TYPE_##C}, flags, name}, (lanes) / BLOCK_LANES); \
    }
#define DEFINE(name, R, A, B, C, flags, statements) \
    DIRECTLY void name(Values *x) { statements; } \
    DEFINE_SIZE(name, 32, R, A, B, C, flags) \
    DEFINE_SIZE(name, 64, R, A, B, C, flags)
#define LIST(name, ...) {OP_##name, {name##_32, name##_64}},
// clang-format on

ROWS(DEFINE)

Execute *valu_direct_executor(const Operation *operation, const DecodeSetting *setting) {
    static const struct {
        OpcodeId meaning;
        Execute *for_size[2];
    } executors[] = {ROWS(LIST)};
    if (setting->machine->host != HOST_AVX2 || operation->flags & WRITES_EXEC)
        return NULL;
    for (size_t i = 0; i < COUNT_OF(executors); i++)
        if (executors[i].meaning == operation->opcode->meaning)
            return executors[i].for_size[setting->lanes == LANES];
    return NULL;
}
#else
Execute *valu_direct_executor(const Operation *operation, const DecodeSetting *setting) {
    (void)operation, (void)setting;
    return NULL;
}
#endif
