// What atomics leave in memory.
#include "sim/alu/float_select.h"
#include "sim/alu/narrow_float.h"
#include "sim/group.h"

typedef struct {
    Update update;
    unsigned size;
    FloatFormat format;
    uint32_t denormals;   // DENORMALS_IN and DENORMALS_OUT, for those that are kept
    uint32_t mode;        // for the choice between NaNs
    bool data_goes_first; // of two NaNs in a sum
} Rules;

// LDS instructions follow MODE. Elsewhere the f32 adder flushes before gfx12, and only the comparisons of
// gfx10 and gfx11 follow MODE. The f64 adder never flushes.
static Rules rules_of(const Access *access) {
    const Wave *wave = access->wave;
    const uint32_t all = DENORMALS_IN | DENORMALS_OUT;
    Update update = access->instruction->operation.opcode->access.update;
    ValueType type = update == UPDATE_PK_ADD_F16 || update == UPDATE_PK_ADD_BF16 ? TYPE_F16
                     : access->size == 4                                         ? TYPE_F32
                                                                                 : TYPE_F64;
    uint32_t by_mode = mode_field(wave->mode, MODE_DENORMAL_SHIFT, type), denormals = all;
    bool is_lds_instruction = access->instruction->instruction_class == CLASS_LDS;
    if (update != UPDATE_FADD) {
        bool compares_by_mode = type != TYPE_F16 && (wave->generation == 10 || wave->generation == 11);
        denormals = is_lds_instruction || compares_by_mode ? by_mode : all;
    } else if (type != TYPE_F64 && (is_lds_instruction || wave->generation < 12)) {
        denormals = access->space == SPACE_LDS ? by_mode : DENORMALS_OUT;
    }
    FloatFormat format = update == UPDATE_PK_ADD_BF16 ? (FloatFormat){7, 127, 0}
                         : type == TYPE_F16           ? FORMAT_F16
                         : type == TYPE_F32           ? FORMAT_F32
                                                      : FORMAT_F64;
    return (Rules){update,
                   access->size,
                   format,
                   denormals,
                   MODE_IEEE | MODE_IS_RDNA | (wave->mode & MODE_IS_GFX12),
                   access->space == SPACE_LDS || wave->generation >= 12};
}

static uint64_t flushed(uint64_t bits, const Rules *rules, uint32_t direction) {
    return rules->denormals & direction || bits & float_infinity(rules->format)
               ? bits
               : bits & float_sign_bit(rules->format);
}

static uint64_t add_floats(uint64_t old, uint64_t data, const Rules *rules) {
    FloatFormat format = rules->format;
    if (float_is_nan(old, format) || float_is_nan(data, format))
        return (float_is_nan(data, format) && (rules->data_goes_first || !float_is_nan(old, format)) ? data
                                                                                                     : old) |
               float_quiet_bit(format);
    uint64_t a = flushed(old, rules, DENORMALS_IN), b = flushed(data, rules, DENORMALS_IN), sum;
    if (rules->update == UPDATE_PK_ADD_F16)
        sum = half_of_double(half_to_double((uint32_t)a) + half_to_double((uint32_t)b));
    else if (rules->update == UPDATE_PK_ADD_BF16)
        sum = bf16_of_float(bf16_to_float((uint32_t)a) + bf16_to_float((uint32_t)b));
    else if (rules->size == 4)
        sum = float_bits(float_of_bits((uint32_t)a) + float_of_bits((uint32_t)b));
    else
        sum = double_bits(double_of_bits(a) + double_of_bits(b));
    return float_is_nan(sum, format) ? float_default_nan(format) : flushed(sum, rules, DENORMALS_OUT);
}

// Before gfx12, denormals are flushed only for the comparison.
static uint64_t select_float(uint64_t old, uint64_t data, const Rules *rules) {
    uint64_t a = flushed(old, rules, DENORMALS_IN), b = flushed(data, rules, DENORMALS_IN);
    bool larger = rules->update == UPDATE_FMAX;
    if (rules->mode & MODE_IS_GFX12)
        return float_select(b, a, rules->format, larger, rules->mode);
    uint64_t chosen = float_select(a, b, rules->format, larger, rules->mode);
    return chosen == a ? old : chosen == b ? data : chosen;
}

// Cards flush only for the comparison, though the manuals say that they flush the result too.
static uint64_t swap_if_equal_float(uint64_t old, uint64_t compared, uint64_t data, const Rules *rules) {
    uint64_t a = flushed(old, rules, DENORMALS_IN), b = flushed(compared, rules, DENORMALS_IN);
    bool is_equal =
        (a == b && !float_is_nan(a, rules->format)) || !((a | b) & (float_sign_bit(rules->format) - 1));
    return is_equal ? data : old;
}

// Each word of the data replaces the old one if its top bit is set, and loses that bit.
static uint64_t exchange_marked(uint64_t old, uint64_t data) {
    const uint64_t marks = 0x8000000080000000;
    uint64_t marked = ((data & marks) >> 31) * UINT32_MAX;
    return (old & ~marked) | (data & marked & ~marks);
}

static uint64_t updated(uint64_t old, uint64_t data, uint64_t second, const Rules *rules) {
    switch (rules->update) {
    case UPDATE_NONE: break;
    case UPDATE_SWAP: return data;
    case UPDATE_CMPSWAP: return old == second ? data : old;
    case UPDATE_CMPST: return old == data ? second : old;
    case UPDATE_CONDXCHG: return exchange_marked(old, data);
    case UPDATE_ADD: return old + data;
    case UPDATE_SUB: return old - data;
    case UPDATE_RSUB: return data - old;
    case UPDATE_INC: return old >= data ? 0 : old + 1;
    case UPDATE_DEC: return old == 0 || old > data ? data : old - 1;
    case UPDATE_CSUB: return old > data ? old - data : 0;
    case UPDATE_COND_SUB: return old >= data ? old - data : old;
    case UPDATE_WRAP: return old >= data ? old - data : old + second;
    case UPDATE_UMIN: return LESSER(old, data);
    case UPDATE_UMAX: return GREATER(old, data);
    case UPDATE_SMIN:
        return sign_extend(data, 8 * rules->size) < sign_extend(old, 8 * rules->size) ? data : old;
    case UPDATE_SMAX:
        return sign_extend(data, 8 * rules->size) > sign_extend(old, 8 * rules->size) ? data : old;
    case UPDATE_AND: return old & data;
    case UPDATE_OR: return old | data;
    case UPDATE_XOR: return old ^ data;
    case UPDATE_MSKOR: return (old & ~data) | second;
    case UPDATE_FADD: return add_floats(old, data, rules);
    case UPDATE_FMIN:
    case UPDATE_FMAX: return select_float(old, data, rules);
    case UPDATE_FCMPSWAP: return swap_if_equal_float(old, second, data, rules);
    case UPDATE_FCMPST: return swap_if_equal_float(old, data, second, rules);
    case UPDATE_PK_ADD_F16:
    case UPDATE_PK_ADD_BF16:
        return add_floats(old & 0xffff, data & 0xffff, rules) | add_floats(old >> 16, data >> 16, rules)
                                                                    << 16;
    }
    return old;
}

// Other groups run on other threads, and the host may be looking too. Returns the old value.
static uint64_t update_atomically(void *place, uint64_t data, uint64_t second, const Rules *rules) {
    if (rules->size == 8) {
        _Atomic uint64_t *word = place;
        uint64_t old = *word;
        while (!atomic_compare_exchange_weak(word, &old, updated(old, data, second, rules))) {
        }
        return old;
    }
    _Atomic uint32_t *word = place;
    uint32_t old = *word;
    while (!atomic_compare_exchange_weak(word, &old, (uint32_t)updated(old, data, second, rules))) {
    }
    return old;
}

static uint64_t lane_value(const Access *access, unsigned index, uint64_t lane) {
    if (index == NO_REGISTER)
        return 0;
    const Lanes *words = &access->wave->v[index];
    return words[0].lane[lane] | (access->size == 8 ? (uint64_t)words[1].lane[lane] << 32 : 0);
}

void access_update(const Access *access) {
    Rules rules = rules_of(access);
    FOR_ACTIVE_LANES(lane, access->lanes) {
        void *place = access->host + access->offsets->lane[lane];
        if ((uintptr_t)place & (access->size - 1)) {
            wave_fail_lane(access->wave, access->instruction, (unsigned)lane, LAUNCH_MEMORY_FAULT,
                           "the address of an atomic is not aligned to its size");
            return;
        }
        uint64_t old = update_atomically(place, lane_value(access, access->data, lane),
                                         lane_value(access, access->second, lane), &rules);
        for (unsigned word = 0; access->result != NO_REGISTER && word < access->size / 4; word++)
            access->wave->v[access->result + word].lane[lane] = (uint32_t)(old >> 32 * word);
    }
}
