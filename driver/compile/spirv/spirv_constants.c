#include "compile/spirv/spirv_constants.h"

#include "base/half.h"
#include "base/text.h"

#include <errno.h>
#include <locale.h>
#include <stdlib.h>

enum { OP_SPEC_CONSTANT_TRUE = 48, OP_SPEC_CONSTANT_FALSE = 49, OPCODE_MASK = 0xffff, VALUE_WORD = 3 };

static bool is_setting_of(const char *setting, const SpirvConstant *constant) {
    char *end;
    if (is_digit(*setting))
        return strtoull(setting, &end, 10) == constant->id && *end == '=';
    const char *rest = *constant->name ? text_after(setting, constant->name) : NULL;
    return rest && *rest == '=';
}

// The integers of OpenCL's SPIR-V have no sign, so the range of either kind fits.
static bool parse_integer(uint64_t *value, const char *text, unsigned bits) {
    bool negative = *text == '-';
    const char *digits = text + negative;
    uint64_t mask = bits >= 64 ? UINT64_MAX : (UINT64_C(1) << bits) - 1;
    char *end;
    errno = 0;
    uint64_t magnitude = strtoull(digits, &end, text_starts_with(digits, "0x") ? 16 : 10);
    *value = (negative ? -magnitude : magnitude) & mask;
    return is_digit(*digits) && !*end && errno == 0 && magnitude <= (negative ? mask / 2 + 1 : mask);
}

static bool parse_float(uint64_t *value, const char *text, unsigned bits) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0); // a host program may have set another
    if (!plain)
        return false;
    char *end;
    double number = bits == 32 ? (double)strtof_l(text, &end, plain) : strtod_l(text, &end, plain);
    freelocale(plain);
    *value = bits == 16   ? half_of_double(number)
             : bits == 32 ? float_bits((float)number)
                          : double_bits(number);
    bool infinite = isinf(bits == 16 ? half_to_double((uint32_t)*value) : number);
    return end > text && !*end && (!infinite || strpbrk(text, "iI"));
}

static bool parse_value(uint64_t *value, const char *text, const SpirvConstant *constant) {
    if (constant->scalar != SPIRV_BOOL)
        return (constant->scalar == SPIRV_INT ? parse_integer : parse_float)(value, text, constant->bits);
    *value = text_equal(text, "true") || text_equal(text, "1");
    return *value || text_equal(text, "false") || text_equal(text, "0");
}

static bool set_default(SpirvModule *module, const SpirvConstant *constant, const char *setting, Error *err) {
    const char *text = strchr(setting, '=') + 1;
    uint64_t value;
    if (!parse_value(&value, text, constant))
        return error_usage(err, "specialization constant %u has type %s, which cannot hold '%s'",
                           constant->id, spirv_constant_type(constant).text, text) ||
               error_note(err, "give %s",
                          constant->scalar == SPIRV_BOOL ? "true or false" : "a number in range");
    uint32_t *words = &module->words[constant->at];
    if (constant->scalar == SPIRV_BOOL)
        words[0] =
            (words[0] & ~(uint32_t)OPCODE_MASK) | (value ? OP_SPEC_CONSTANT_TRUE : OP_SPEC_CONSTANT_FALSE);
    for (size_t i = VALUE_WORD; i < words[0] >> 16; i++, value >>= 32)
        words[i] = (uint32_t)value;
    return true;
}

bool spirv_constants_apply(SpirvModule *module, StrList *applied, const StrList *settings, Error *err) {
    for (size_t i = 0; i < settings->count; i++) {
        for (size_t k = 0; k < module->constant_count; k++) {
            if (!is_setting_of(settings->items[i], &module->constants[k]))
                continue;
            if (!set_default(module, &module->constants[k], settings->items[i], err))
                return false;
            strlist_add(applied, settings->items[i]);
        }
    }
    return true;
}

bool spirv_constants_check_applied(const StrList *applied, const StrList *settings, bool has_module,
                                   Error *err) {
    for (size_t i = 0; i < settings->count; i++) {
        const char *setting = settings->items[i];
        if (!strlist_contains(applied, setting))
            return error_usage(err, "no input has the specialization constant '%.*s'",
                               (int)strcspn(setting, "="), setting) ||
                   error_note(err, has_module ? "'hsacc inspect' lists the constants of a module"
                                              : "--spec-constant is for SPIR-V; a source takes -D");
    }
    return true;
}
