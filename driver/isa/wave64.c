#include "isa/wave64.h"

#include "base/text.h"

#include <stdlib.h>

#define OPERAND(index) (1U << (index))

typedef struct {
    const char *prefix;
    unsigned from_major;
    unsigned masks;  // operands with a bit per lane
    unsigned spread; // operands that the wave shares, so that twice the lanes need half the registers
} Rule;

// The first that fits counts.
static const Rule rules[] = {
    {"v_cmp_", 10, OPERAND(0), 0},
    {"v_cndmask_", 10, OPERAND(3), 0},
    {"v_add_co_", 10, OPERAND(1) | OPERAND(4), 0},
    {"v_sub_co_", 10, OPERAND(1) | OPERAND(4), 0},
    {"v_subrev_co_", 10, OPERAND(1) | OPERAND(4), 0},
    {"v_div_scale_", 10, OPERAND(1), 0},
    {"v_mad_u64_u32", 10, OPERAND(1), 0},
    {"v_mad_i64_i32", 10, OPERAND(1), 0},
    {"v_mad_co_", 12, OPERAND(1), 0},
    {"v_wmma_", 12, 0, OPERAND(0) | OPERAND(1) | OPERAND(2) | OPERAND(3)},
    {"v_wmma_", 11, 0, OPERAND(0) | OPERAND(3)},
    {"v_swmmac_", 12, 0, OPERAND(0) | OPERAND(1) | OPERAND(2)},
    {"global_load_tr_", 12, 0, OPERAND(0)},
};

static const Rule *find_rule(const char *text, unsigned gfx_major) {
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        if (gfx_major >= rules[i].from_major && text_starts_with(text, rules[i].prefix))
            return &rules[i];
    return NULL;
}

// These two append the register that `at` begins with, changed, and return what follows it. They leave
// alone what they do not know.
static const char *add_widened(Buffer *out, const char *at) {
    if (text_starts_with(at, "vcc_lo") || text_starts_with(at, "exec_lo")) {
        size_t length = strcspn(at, "_");
        buffer_add(out, at, length);
        return at + length + strlen("_lo");
    }
    const char *file = text_starts_with(at, "ttmp") ? "ttmp" : "s";
    const char *digits = text_after(at, file);
    if (!digits || !is_digit(*digits))
        return at;
    char *end;
    unsigned long first = strtoul(digits, &end, 10);
    buffer_printf(out, "%s[%lu:%lu]", file, first, first + 1);
    return end;
}

static const char *add_halved(Buffer *out, const char *at) {
    const char *digits = text_after(at, "v[");
    if (!digits)
        return at;
    char *end;
    unsigned long first = strtoul(digits, &end, 10);
    unsigned long last = *end == ':' ? strtoul(end + 1, &end, 10) : first;
    if (*end != ']' || last <= first)
        return at;
    last = first + (last - first) / 2;
    if (last == first)
        buffer_printf(out, "v%lu", first);
    else
        buffer_printf(out, "v[%lu:%lu]", first, last);
    return end + 1;
}

void wave64_add_instruction(Buffer *out, const char *wave32_text, unsigned gfx_major) {
    enum { MOST_OPERANDS = 5 };
    const Rule *rule = find_rule(wave32_text, gfx_major);
    const char *at = wave32_text;
    for (unsigned operand = 0; rule && operand < MOST_OPERANDS; operand++) {
        const char *separator = operand == 0 ? " " : ", ";
        const char *next = strstr(at, separator);
        if (!next)
            break;
        next += strlen(separator);
        buffer_add(out, at, (size_t)(next - at));
        at = next;
        if (rule->masks & OPERAND(operand))
            at = add_widened(out, at);
        else if (rule->spread & OPERAND(operand))
            at = add_halved(out, at);
    }
    buffer_add_text(out, at);
}
