#include "harness/data/array.h"

#include "base/half.h"
#include "base/text.h"

#include <errno.h>
#include <inttypes.h>
#include <locale.h>
#include <stdlib.h>

enum { MOST_SPELLINGS = 6 };

static const struct {
    const char *name;
    uint8_t size;
    bool is_signed;
    const char *spellings[MOST_SPELLINGS];
} SCALARS[] = {
    [SCALAR_I8] = {"char", 1, true, {"signed char", "int8_t"}},
    [SCALAR_U8] = {"uchar", 1, false, {"unsigned char", "uint8_t", "bool"}},
    [SCALAR_I16] = {"short", 2, true, {"int16_t"}},
    [SCALAR_U16] = {"ushort", 2, false, {"unsigned short", "uint16_t"}},
    [SCALAR_I32] = {"int", 4, true, {"int32_t", "int32"}},
    [SCALAR_U32] = {"uint", 4, false, {"unsigned int", "unsigned", "uint32_t", "uint32"}},
    [SCALAR_I64] = {"long", 8, true, {"long long", "int64_t", "int64", "ptrdiff_t"}},
    [SCALAR_U64] = {"ulong",
                    8,
                    false,
                    {"unsigned long", "unsigned long long", "uint64_t", "uint64", "size_t"}},
    [SCALAR_F16] = {"half", 2, true, {"_Float16", "__half"}},
    [SCALAR_F32] = {"float", 4, true, {"float32"}},
    [SCALAR_F64] = {"double", 8, true, {"float64"}},
};

static const struct {
    const char *suffix;
    unsigned width;
} WIDTHS[] = {{"", 1}, {"2", 2}, {"3", 3}, {"4", 4}, {"8", 8}, {"16", 16}};

size_t scalar_size(ScalarType type) {
    return SCALARS[type].size;
}

bool scalar_is_float(ScalarType type) {
    return type >= SCALAR_F16;
}

const char *scalar_name(ScalarType type) {
    return SCALARS[type].name;
}

size_t element_size(ElementType type) {
    return scalar_size(type.scalar) * (type.width == 3 ? 4 : type.width);
}

static unsigned width_of(const char *name, ScalarType scalar) {
    const char *suffix = text_after(name, SCALARS[scalar].name);
    for (size_t i = 0; suffix && i < sizeof WIDTHS / sizeof *WIDTHS; i++)
        if (text_equal(suffix, WIDTHS[i].suffix))
            return WIDTHS[i].width;
    for (size_t i = 0; i < MOST_SPELLINGS && SCALARS[scalar].spellings[i]; i++)
        if (text_equal(name, SCALARS[scalar].spellings[i]))
            return 1;
    return 0;
}

bool element_type_parse(ElementType *type, const char *name) {
    for (ScalarType scalar = SCALAR_I8; scalar <= SCALAR_F64; scalar++) {
        unsigned width = width_of(name, scalar);
        if (width) {
            *type = (ElementType){scalar, width};
            return true;
        }
    }
    return false;
}

// A program that uses this library may have chosen a locale with a decimal comma.
static locale_t enter_c_locale(void) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    return plain ? uselocale(plain) : (locale_t)0;
}

static void leave_c_locale(locale_t previous) {
    if (previous)
        freelocale(uselocale(previous));
}

static bool parse_float(uint64_t *bits, ScalarType type, const char *text, Error *err) {
    char *end;
    locale_t previous = enter_c_locale();
    errno = 0;
    double value = type == SCALAR_F32 ? (double)strtof(text, &end) : strtod(text, &end);
    bool too_large = errno == ERANGE && isinf(value);
    leave_c_locale(previous);
    if (end == text || *end || is_space(*text))
        return error_set(err, "'%s' is not a number", text);
    if (type == SCALAR_F16) {
        *bits = half_of_double(value);
        too_large |= isfinite(value) && isinf(half_to_double((uint32_t)*bits));
    } else {
        *bits = type == SCALAR_F32 ? float_bits((float)value) : double_bits(value);
    }
    return !too_large || error_set(err, "%s does not fit in the type %s", text, scalar_name(type));
}

static uint64_t all_ones(ScalarType type) {
    return scalar_size(type) >= 8 ? UINT64_MAX : (1ULL << 8 * scalar_size(type)) - 1;
}

// Either signedness is accepted, as in C: -1 and 0xffffffff are the same int, and the same uint.
static bool parse_integer(uint64_t *bits, ScalarType type, const char *text, Error *err) {
    bool negative = *text == '-';
    const char *digits = text + (negative || *text == '+');
    char *end;
    errno = 0;
    uint64_t magnitude = strtoull(digits, &end, 0);
    if (!is_digit(*digits) || *end)
        return error_set(err, "'%s' is not an integer, which the type %s needs", text, scalar_name(type));
    if (errno == ERANGE || magnitude > (negative ? all_ones(type) / 2 + 1 : all_ones(type)))
        return error_set(err, "%s does not fit in the type %s", text, scalar_name(type));
    *bits = negative ? 0 - magnitude : magnitude;
    return true;
}

bool scalar_parse(uint8_t *out, ScalarType type, const char *text, Error *err) {
    uint64_t bits = 0;
    if (!(scalar_is_float(type) ? parse_float : parse_integer)(&bits, type, text, err))
        return false;
    for (size_t i = 0; i < scalar_size(type); i++)
        out[i] = (uint8_t)(bits >> 8 * i);
    return true;
}

static void add_float(Buffer *out, double value, int digits) {
    locale_t previous = enter_c_locale();
    buffer_printf(out, "%.*g", digits, value);
    leave_c_locale(previous);
}

void scalar_add_text(Buffer *out, ScalarType type, const uint8_t *value) {
    uint64_t bits = 0;
    for (size_t i = 0; i < scalar_size(type); i++)
        bits |= (uint64_t)value[i] << 8 * i;
    uint64_t sign = all_ones(type) / 2 + 1;
    if (type == SCALAR_F16)
        add_float(out, half_to_double((uint32_t)bits), 5);
    else if (type == SCALAR_F32)
        add_float(out, (double)float_of_bits((uint32_t)bits), 9);
    else if (type == SCALAR_F64)
        add_float(out, double_of_bits(bits), 17);
    else if (SCALARS[type].is_signed)
        buffer_printf(out, "%" PRId64, (int64_t)((bits ^ sign) - sign));
    else
        buffer_printf(out, "%" PRIu64, bits);
}
