#include "harness/compare.h"

#include "base/half.h"

#include <inttypes.h>

enum { MOST_SHOWN = 8 };

typedef struct {
    int precision;      // bits, with the hidden one
    int least_exponent; // of a normal number
} FloatFormat;

static const FloatFormat float_formats[] = {
    [SCALAR_F16] = {11, -14}, [SCALAR_F32] = {24, -126}, [SCALAR_F64] = {53, -1022}};

static double load_real(ScalarType type, const uint8_t *at) {
    if (type == SCALAR_F16)
        return half_to_double(load_u16(at));
    return type == SCALAR_F32 ? (double)float_of_bits(load_u32(at)) : double_of_bits(load_u64(at));
}

// Flipping the sign bit puts signed numbers in unsigned order and keeps their distances.
static uint64_t load_ordered(ScalarType type, const uint8_t *at) {
    uint64_t value = 0;
    memcpy(&value, at, scalar_size(type));
    bool is_signed = type == SCALAR_I8 || type == SCALAR_I16 || type == SCALAR_I32 || type == SCALAR_I64;
    return is_signed ? value ^ (uint64_t)1 << (8 * scalar_size(type) - 1) : value;
}

static uint64_t integer_distance(ScalarType type, const uint8_t *expected, const uint8_t *found) {
    uint64_t a = load_ordered(type, expected);
    uint64_t b = load_ordered(type, found);
    return a > b ? a - b : b - a;
}

// One ulp is the step from the expected value to the next one away from zero. Both values are finite.
static double error_in_ulp(ScalarType type, double expected, double found) {
    FloatFormat format = float_formats[type];
    int exponent = expected == 0 ? format.least_exponent : ilogb(expected);
    if (exponent < format.least_exponent)
        exponent = format.least_exponent;
    return ldexp(fabs(found - expected), format.precision - 1 - exponent);
}

static bool reals_match(ScalarType type, double expected, double found, Tolerance tolerance) {
    if (expected == found || (isnan(expected) && isnan(found)))
        return true;
    // piglit's way to say "any value", for functions whose accuracy is left open.
    if (tolerance.in_ulp && tolerance.amount >= ldexp(1, float_formats[type].precision))
        return true;
    if (!isfinite(expected) || !isfinite(found) || tolerance.amount == 0)
        return false;
    return (tolerance.in_ulp ? error_in_ulp(type, expected, found) : fabs(found - expected)) <=
           tolerance.amount;
}

static bool values_match(ScalarType type, const uint8_t *expected, const uint8_t *found,
                         Tolerance tolerance) {
    if (scalar_is_float(type))
        return reals_match(type, load_real(type, expected), load_real(type, found), tolerance);
    return integer_distance(type, expected, found) <= tolerance.integer_amount;
}

static void add_difference(Buffer *report, ElementType type, size_t slot, const uint8_t *expected,
                           const uint8_t *found) {
    size_t slots = element_size(type) / scalar_size(type.scalar);
    buffer_printf(report, "  [%zu]", slot / slots);
    if (type.width > 1)
        buffer_printf(report, ".s%zx", slot % slots);
    buffer_add_text(report, ": expected ");
    scalar_add_text(report, type.scalar, expected);
    buffer_add_text(report, ", got ");
    scalar_add_text(report, type.scalar, found);
    if (scalar_is_float(type.scalar)) {
        double wanted = load_real(type.scalar, expected);
        double got = load_real(type.scalar, found);
        if (isfinite(wanted) && isfinite(got))
            buffer_printf(report, " (%.7g ulp)", error_in_ulp(type.scalar, wanted, got));
    }
    buffer_add_char(report, '\n');
}

static void add_summary(Buffer *report, ScalarType type, size_t differing, size_t total,
                        Tolerance tolerance) {
    buffer_printf(report, "%zu of %zu value%s differ%s", differing, total, total == 1 ? "" : "s",
                  differing == 1 ? "s" : "");
    if (scalar_is_float(type) && tolerance.amount > 0)
        buffer_printf(report, " by more than %.9g%s", tolerance.amount, tolerance.in_ulp ? " ulp" : "");
    else if (!scalar_is_float(type) && tolerance.integer_amount > 0)
        buffer_printf(report, " by more than %" PRIu64, tolerance.integer_amount);
    buffer_add_char(report, '\n');
}

bool compare_values(Buffer *report, ElementType type, Bytes expected, Bytes found, Tolerance tolerance) {
    if (bytes_equal(expected, found))
        return true;
    if (expected.size != found.size) {
        buffer_printf(report, "expected %zu bytes, got %zu\n", expected.size, found.size);
        return false;
    }
    size_t size = scalar_size(type.scalar);
    size_t shown[MOST_SHOWN];
    size_t differing = 0;
    for (size_t slot = 0; slot < expected.size / size; slot++) {
        bool is_padding = type.width == 3 && slot % 4 == 3;
        if (is_padding ||
            values_match(type.scalar, expected.data + slot * size, found.data + slot * size, tolerance))
            continue;
        if (differing < MOST_SHOWN)
            shown[differing] = slot;
        differing++;
    }
    if (differing == 0)
        return true;
    add_summary(report, type.scalar, differing, expected.size / element_size(type) * type.width, tolerance);
    for (size_t i = 0; i < differing && i < MOST_SHOWN; i++)
        add_difference(report, type, shown[i], expected.data + shown[i] * size, found.data + shown[i] * size);
    return false;
}
