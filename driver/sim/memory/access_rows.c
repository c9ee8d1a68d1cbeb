// The loads, stores and atomics, under their names for memory and for LDS.

#include "sim/memory/access.h"

#include "base/half.h"
#include "sim/alu/integer_math.h"
#include "sim/alu/narrow_float.h"
#include "sim/decode/bind.h"

static uint64_t add_halves(uint64_t a, uint64_t b) {
    uint64_t sum = 0;
    for (unsigned shift = 0; shift < 32; shift += 16)
        sum |= (uint64_t)half_of_double(half_to_double((uint32_t)(a >> shift)) +
                                        half_to_double((uint32_t)(b >> shift)))
               << shift;
    return sum;
}

static uint64_t add_bfloats(uint64_t a, uint64_t b) {
    uint64_t sum = 0;
    for (unsigned shift = 0; shift < 32; shift += 16)
        sum |= (uint64_t)bf16_of_float(bf16_to_float((uint32_t)(a >> shift)) +
                                       bf16_to_float((uint32_t)(b >> shift)))
               << shift;
    return sum;
}

#define F32(bits) float_of_bits((uint32_t)(bits))
#define F64(bits) double_of_bits(bits)

// clang-format off
#define ATOMICS(X) \
    X(swap,     data) \
    X(cmpswap,  old == second ? data : old) \
    X(cmpst,    old == data ? second : old) \
    X(add,      old + data) \
    X(sub,      old - data) \
    X(rsub,     data - old) \
    X(inc,      old >= data ? 0 : old + 1) \
    X(dec,      old == 0 || old > data ? data : old - 1) \
    X(csub,     old > data ? old - data : 0) \
    X(cond_sub, old >= data ? old - data : old) \
    X(umin,     LESSER(old, data)) \
    X(umax,     GREATER(old, data)) \
    X(min_i32,  (int32_t)data < (int32_t)old ? data : old) \
    X(max_i32,  (int32_t)data > (int32_t)old ? data : old) \
    X(min_i64,  (int64_t)data < (int64_t)old ? data : old) \
    X(max_i64,  (int64_t)data > (int64_t)old ? data : old) \
    X(and,      old & data) \
    X(or,       old | data) \
    X(xor,      old ^ data) \
    X(mskor,    (old & ~data) | second) \
    X(add_f32,  float_bits(F32(old) + F32(data))) \
    X(min_f32,  float_bits(fminf(F32(old), F32(data)))) \
    X(max_f32,  float_bits(fmaxf(F32(old), F32(data)))) \
    X(add_f64,  double_bits(F64(old) + F64(data))) \
    X(min_f64,  double_bits(fmin(F64(old), F64(data)))) \
    X(max_f64,  double_bits(fmax(F64(old), F64(data)))) \
    X(add_2bf16, add_bfloats(old, data)) \
    X(add_2f16, add_halves(old, data))

#define DEFINE(name, new_value) \
    static uint64_t atomic_##name(uint64_t old, uint64_t data, uint64_t second) { (void)old, (void)second; return new_value; }
ATOMICS(DEFINE)

#define LOAD(name, size, flags) {name, ACCESS_LOAD, size, flags, NULL}
#define STORE(name, size, flags) {name, ACCESS_STORE, size, flags, NULL}
#define ATOMIC(name, size, function) {name, ACCESS_ATOMIC, size, WHOLE, atomic_##function}
#define IN_MEMORY(name, short_one, long_one) ATOMIC("atomic_" name, 4, short_one), ATOMIC("atomic_" name "_x2", 8, long_one)
#define BY_WIDTH(name, short_one, long_one) ATOMIC(name "32", 4, short_one), ATOMIC(name "64", 8, long_one)

static const AccessRow memory_rows[] = {
    LOAD("load_dword", 4, WHOLE),     LOAD("load_dwordx2", 8, WHOLE),
    LOAD("load_dwordx3", 12, WHOLE),  LOAD("load_dwordx4", 16, WHOLE),
    LOAD("load_ubyte", 1, WHOLE),     LOAD("load_sbyte", 1, SIGNED),
    LOAD("load_ushort", 2, WHOLE),    LOAD("load_sshort", 2, SIGNED),
    LOAD("load_ubyte_d16", 1, LOW_HALF),          LOAD("load_ubyte_d16_hi", 1, HIGH_HALF),
    LOAD("load_sbyte_d16", 1, SIGNED | LOW_HALF), LOAD("load_sbyte_d16_hi", 1, SIGNED | HIGH_HALF),
    LOAD("load_short_d16", 2, LOW_HALF),          LOAD("load_short_d16_hi", 2, HIGH_HALF),
    STORE("store_dword", 4, WHOLE),    STORE("store_dwordx2", 8, WHOLE),
    STORE("store_dwordx3", 12, WHOLE), STORE("store_dwordx4", 16, WHOLE),
    STORE("store_byte", 1, WHOLE),     STORE("store_byte_d16_hi", 1, HIGH_HALF),
    STORE("store_short", 2, WHOLE),    STORE("store_short_d16_hi", 2, HIGH_HALF),
    IN_MEMORY("swap", swap, swap),       IN_MEMORY("cmpswap", cmpswap, cmpswap),
    IN_MEMORY("add", add, add),          IN_MEMORY("sub", sub, sub),
    IN_MEMORY("inc", inc, inc),          IN_MEMORY("dec", dec, dec),
    IN_MEMORY("umin", umin, umin),       IN_MEMORY("umax", umax, umax),
    IN_MEMORY("smin", min_i32, min_i64), IN_MEMORY("smax", max_i32, max_i64),
    IN_MEMORY("and", and, and),          IN_MEMORY("or", or, or),
    IN_MEMORY("xor", xor, xor),
    ATOMIC("atomic_add_f32", 4, add_f32), ATOMIC("atomic_pk_add_f16", 4, add_2f16),
    ATOMIC("atomic_add_f64", 8, add_f64), ATOMIC("atomic_min_f64", 8, min_f64),
    ATOMIC("atomic_max_f64", 8, max_f64),
    IN_MEMORY("fmin", min_f32, min_f64),  IN_MEMORY("fmax", max_f32, max_f64),
    ATOMIC("atomic_csub", 4, csub),       ATOMIC("atomic_pk_add_bf16", 4, add_2bf16),

    // From gfx11, names end in a type.
    LOAD("load_b32", 4, WHOLE),  LOAD("load_b64", 8, WHOLE),
    LOAD("load_b96", 12, WHOLE), LOAD("load_b128", 16, WHOLE),
    LOAD("load_u8", 1, WHOLE),   LOAD("load_i8", 1, SIGNED),
    LOAD("load_u16", 2, WHOLE),  LOAD("load_i16", 2, SIGNED),
    LOAD("load_d16_u8", 1, LOW_HALF),          LOAD("load_d16_hi_u8", 1, HIGH_HALF),
    LOAD("load_d16_i8", 1, SIGNED | LOW_HALF), LOAD("load_d16_hi_i8", 1, SIGNED | HIGH_HALF),
    LOAD("load_d16_b16", 2, LOW_HALF),         LOAD("load_d16_hi_b16", 2, HIGH_HALF),
    STORE("store_b32", 4, WHOLE),  STORE("store_b64", 8, WHOLE),
    STORE("store_b96", 12, WHOLE), STORE("store_b128", 16, WHOLE),
    STORE("store_b8", 1, WHOLE),   STORE("store_d16_hi_b8", 1, HIGH_HALF),
    STORE("store_b16", 2, WHOLE),  STORE("store_d16_hi_b16", 2, HIGH_HALF),
    BY_WIDTH("atomic_swap_b", swap, swap),      BY_WIDTH("atomic_cmpswap_b", cmpswap, cmpswap),
    BY_WIDTH("atomic_add_u", add, add),         BY_WIDTH("atomic_sub_u", sub, sub),
    BY_WIDTH("atomic_inc_u", inc, inc),         BY_WIDTH("atomic_dec_u", dec, dec),
    BY_WIDTH("atomic_min_u", umin, umin),       BY_WIDTH("atomic_max_u", umax, umax),
    BY_WIDTH("atomic_min_i", min_i32, min_i64), BY_WIDTH("atomic_max_i", max_i32, max_i64),
    BY_WIDTH("atomic_and_b", and, and),         BY_WIDTH("atomic_or_b", or, or),
    BY_WIDTH("atomic_xor_b", xor, xor),
    ATOMIC("atomic_min_f32", 4, min_f32),       ATOMIC("atomic_max_f32", 4, max_f32),
    ATOMIC("atomic_csub_u32", 4, csub),         ATOMIC("atomic_sub_clamp_u32", 4, csub),
    ATOMIC("atomic_cond_sub_u32", 4, cond_sub),
};

static const AccessRow lds_rows[] = {
    LOAD("read_b32", 4, WHOLE),  LOAD("read_b64", 8, WHOLE),
    LOAD("read_b96", 12, WHOLE), LOAD("read_b128", 16, WHOLE),
    LOAD("read_u8", 1, WHOLE),   LOAD("read_i8", 1, SIGNED),
    LOAD("read_u16", 2, WHOLE),  LOAD("read_i16", 2, SIGNED),
    LOAD("read_u8_d16", 1, LOW_HALF),          LOAD("read_u8_d16_hi", 1, HIGH_HALF),
    LOAD("read_i8_d16", 1, SIGNED | LOW_HALF), LOAD("read_i8_d16_hi", 1, SIGNED | HIGH_HALF),
    LOAD("read_u16_d16", 2, LOW_HALF),         LOAD("read_u16_d16_hi", 2, HIGH_HALF),
    STORE("write_b32", 4, WHOLE),  STORE("write_b64", 8, WHOLE),
    STORE("write_b96", 12, WHOLE), STORE("write_b128", 16, WHOLE),
    STORE("write_b8", 1, WHOLE),   STORE("write_b8_d16_hi", 1, HIGH_HALF),
    STORE("write_b16", 2, WHOLE),  STORE("write_b16_d16_hi", 2, HIGH_HALF),
    BY_WIDTH("wrxchg_b", swap, swap),    BY_WIDTH("cmpst_b", cmpst, cmpst),
    BY_WIDTH("add_u", add, add),         BY_WIDTH("sub_u", sub, sub),
    BY_WIDTH("rsub_u", rsub, rsub),      BY_WIDTH("mskor_b", mskor, mskor),
    BY_WIDTH("inc_u", inc, inc),         BY_WIDTH("dec_u", dec, dec),
    BY_WIDTH("min_u", umin, umin),       BY_WIDTH("max_u", umax, umax),
    BY_WIDTH("min_i", min_i32, min_i64), BY_WIDTH("max_i", max_i32, max_i64),
    BY_WIDTH("and_b", and, and),         BY_WIDTH("or_b", or, or),
    BY_WIDTH("xor_b", xor, xor),         BY_WIDTH("add_f", add_f32, add_f64),
    BY_WIDTH("min_f", min_f32, min_f64), BY_WIDTH("max_f", max_f32, max_f64),
    BY_WIDTH("cmpstore_b", cmpswap, cmpswap), // not a rename: the operands changed places
    ATOMIC("sub_clamp_u32", 4, csub), ATOMIC("cond_sub_u32", 4, cond_sub),
    ATOMIC("pk_add_f16", 4, add_2f16), ATOMIC("pk_add_bf16", 4, add_2bf16),
};
// clang-format on

const AccessRow *access_row_for_memory(const char *name) {
    return FIND_ROW(memory_rows, name);
}

const AccessRow *access_row_for_lds(const char *name) {
    return FIND_ROW(lds_rows, name);
}
