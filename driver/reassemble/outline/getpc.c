// Addresses that code makes from the program counter, to call, to reach data or the GOT, or to branch far:
//
//     s_getpc_b64 s[4:5]
//     s_add_u32 s4, s4, LOW
//     s_addc_u32 s5, s5, HIGH
//
// A linked object says nothing about them, so they are found by this shape, or by that of Tensile's far
// branch.

#include "reassemble/outline/reader.h"

#include "base/text.h"

// Scalar instructions have the same fields in every generation.
enum { RESULT_SHIFT = 16, RESULT_MASK = 0x7f, SECOND_SOURCE_SHIFT = 8, SOURCE_MASK = 0xff };
enum {
    FIRST_SPECIAL_REGISTER = 102,
    SOURCE_ZERO = 128,
    SOURCE_FOUR = 132,
    SOURCE_MINUS_ONE = 193,
    SOURCE_LITERAL = 255
};
enum { MOST_INSTRUCTIONS_BETWEEN = 64 };

static const struct {
    const char *low, *high;
    bool subtracts;
} sums[] = {
    {"s_add_u32 ", "s_addc_u32 ", false},
    {"s_add_co_u32 ", "s_add_co_ci_u32 ", false},
    {"s_sub_u32 ", "s_subb_u32 ", true},
    {"s_sub_co_u32 ", "s_sub_co_ci_u32 ", true},
};

typedef struct {
    const Section *section;
    Instruction *getpc, *halves[2];
    bool subtracts;
} Sum;

static uint32_t first_word(const Section *section, const Instruction *instruction) {
    return instruction->size >= WORD_SIZE ? load_u32(section->bytes + instruction->address) : 0;
}

static unsigned result_of(const Section *section, const Instruction *instruction) {
    return first_word(section, instruction) >> RESULT_SHIFT & RESULT_MASK;
}

static unsigned second_source_of(const Section *section, const Instruction *instruction) {
    return first_word(section, instruction) >> SECOND_SOURCE_SHIFT & SOURCE_MASK;
}

static bool has_literal(const Section *section, const Instruction *instruction) {
    return instruction->size == 2 * WORD_SIZE && second_source_of(section, instruction) == SOURCE_LITERAL;
}

static bool names_register(const char *text, unsigned number) {
    if (number >= FIRST_SPECIAL_REGISTER && (strstr(text, "vcc") || strstr(text, "ttmp")))
        return true;
    for (const char *at = text; (at = strchr(at + 1, 's'));) {
        const char *digits = at + 1 + (at[1] == '[');
        if (is_word_char(at[-1]) || !is_digit(*digits))
            continue;
        char *end;
        unsigned long first = strtoul(digits, &end, 10);
        if (first <= number && number <= (*end == ':' ? strtoul(end + 1, NULL, 10) : first))
            return true;
    }
    return false;
}

static bool may_jump(const char *text) {
    static const char *const jumps[] = {"s_branch", "s_cbranch", "s_call",    "s_setpc",
                                        "s_swappc", "s_set_pc",  "s_swap_pc", "s_endpgm"};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(jumps); i++)
        found = found || text_starts_with(text, jumps[i]);
    return found;
}

// The next instruction to name a register, or NULL. gfx12 extends the sign of the upper half on the way.
static Instruction *next_user(const Section *section, Instruction *from, unsigned number) {
    const Instruction *end = section->instructions.items + section->instructions.count;
    for (Instruction *at = from + 1; at < end && at - from <= MOST_INSTRUCTIONS_BETWEEN; at++) {
        if (!at->text || !*at->text || may_jump(at->text))
            return NULL;
        bool reads = (first_word(section, at) & SOURCE_MASK) == number;
        bool extends =
            reads && text_starts_with(at->text, "s_sext_i32_i16 ") && result_of(section, at) == number;
        // Both halves of vcc have its name, and an instruction on the other half does no harm.
        bool on_other_half = text_starts_with(at->text, "s_") && result_of(section, at) == (number ^ 1) &&
                             (first_word(section, at) & SOURCE_MASK) == (number ^ 1) &&
                             !strstr(at->text, "64 ");
        if (!extends && !on_other_half && names_register(at->text, number))
            return at;
    }
    return NULL;
}

static bool is_step(const Section *section, const Instruction *step, const char *name,
                    unsigned first_source) {
    return step && text_starts_with(step->text, name) &&
           (first_word(section, step) & SOURCE_MASK) == first_source;
}

static bool find_sum(Sum *sum) {
    const Section *section = sum->section;
    unsigned pair = result_of(section, sum->getpc);
    Instruction *low = sum->halves[0] = next_user(section, sum->getpc, pair);
    Instruction *high = sum->halves[1] = next_user(section, sum->getpc, pair + 1);
    // A sum that goes elsewhere leaves the program counter for other uses.
    if (!low || !high || high < low || result_of(section, low) != pair ||
        result_of(section, high) != pair + 1)
        return false;
    unsigned source = second_source_of(section, high);
    if (!has_literal(section, high) && source != SOURCE_ZERO && source != SOURCE_MINUS_ONE)
        return false;
    for (size_t i = 0; i < COUNT_OF(sums); i++) {
        sum->subtracts = sums[i].subtracts;
        if (is_step(section, low, sums[i].low, pair) && is_step(section, high, sums[i].high, pair + 1))
            return true;
    }
    return false;
}

static uint64_t half_of(const Section *section, const Instruction *half) {
    if (has_literal(section, half))
        return load_u32(section->bytes + half->address + WORD_SIZE);
    return second_source_of(section, half) == SOURCE_ZERO ? 0 : UINT32_MAX;
}

static bool find_slot(Destination *to, const Reader *reader, uint64_t address) {
    size_t count = VECTOR_COUNT_UP_TO(&reader->slots, address);
    if (count == 0 || reader->slots.items[count - 1].address != address)
        return false;
    *to = reader->slots.items[count - 1].to;
    return to->symbol == NOWHERE || to->offset == 0;
}

// Without relocations, an object that is not linked can reach only the section itself.
static bool find_target(Destination *to, ReferenceForm *form, const Reader *reader, const Sum *sum) {
    const Outline *outline = reader->outline;
    const Section *section = sum->section;
    uint64_t distance = half_of(section, sum->halves[1]) << 32 | half_of(section, sum->halves[0]);
    uint64_t offset = sum->getpc->address + WORD_SIZE + (sum->subtracts ? -distance : distance);
    if (sum->subtracts || !outline->object.linked) {
        *form = sum->subtracts ? FORM_BEHIND : FORM_AHEAD;
        *to = (Destination){NOWHERE, (size_t)(section - outline->sections.items), (int64_t)offset};
        return offset <= section->size;
    }
    uint64_t address = section->start + offset;
    bool in_got = reader->got && address - reader->got->header.sh_addr < reader->got->header.sh_size;
    *form = in_got ? FORM_GOT : FORM_RELATIVE;
    return in_got ? find_slot(to, reader, address) : find_destination(to, outline, address);
}

// A relocation's addend holds the distance from the s_getpc to the field, which an edit may change.
static bool anchor(const Sum *sum) {
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(sum->halves); i++) {
        const Instruction *half = sum->halves[i];
        Reference *reference = section_reference_in(sum->section, half->address, half->size);
        found = found || reference;
        if (!reference || reference->getpc != NOWHERE ||
            (reference->kind->form != FORM_RELATIVE && reference->kind->form != FORM_GOT))
            continue;
        reference->getpc = sum->getpc->address;
        uint64_t apart = reference->address - (sum->getpc->address + WORD_SIZE);
        reference->to.offset = (int64_t)((uint64_t)reference->to.offset - apart);
    }
    return found;
}

static void blank_first_source(Instruction *instruction, Arena *arena) {
    const char *after_result = strchr(instruction->text, ','), *last = strrchr(instruction->text, ',');
    if (after_result)
        instruction->text = arena_printf(arena, "%.*s, " BLANK_TEXT "%s",
                                         (int)(after_result - instruction->text), instruction->text, last);
}

// The generator of rocBLAS's kernels goes through a third register:
//
//     s_add_i32 s6, DISTANCE - 4, 4
//     s_add_u32 s4, s4, s6             to go back: s_abs_i32 s6, s6 and s_sub_u32
//     s_addc_u32 s5, s5, 0             to go back: s_subb_u32
//
// Returns the first of these, or NULL.
static Instruction *find_tensile_step(const Sum *sum) {
    const Section *section = sum->section;
    unsigned third = second_source_of(section, sum->halves[0]);
    Instruction *first = third < FIRST_SPECIAL_REGISTER ? next_user(section, sum->getpc, third) : NULL;
    if (!first || !is_step(section, first, "s_add_i32 ", SOURCE_LITERAL) || first->size != 2 * WORD_SIZE ||
        second_source_of(section, first) != SOURCE_FOUR ||
        second_source_of(section, sum->halves[1]) != SOURCE_ZERO ||
        section_reference_in(section, first->address, first->size))
        return NULL;
    Instruction *next = next_user(section, first, third);
    if (sum->subtracts)
        next = is_step(section, next, "s_abs_i32 ", third) ? next_user(section, next, third) : NULL;
    return next == sum->halves[0] ? first : NULL;
}

static bool follow_tensile(ReferenceList *found, Reader *reader, size_t section, const Sum *sum) {
    Instruction *first = find_tensile_step(sum);
    if (!first)
        return true;
    uint64_t field = first->address + WORD_SIZE;
    int64_t distance = (int64_t)(int32_t)load_u32(sum->section->bytes + field) + WORD_SIZE;
    Reference reference = {.address = field,
                           .kind = reference_kind(FORM_AHEAD, WORD_SIZE, 0),
                           .to = {NOWHERE, section, (int64_t)sum->getpc->address + WORD_SIZE + distance},
                           .getpc = sum->getpc->address,
                           .bias = -WORD_SIZE};
    if ((distance < 0) != sum->subtracts || (uint64_t)reference.to.offset > sum->section->size)
        return true;
    sum->getpc->is_fixed = false;
    blank_first_source(first, &reader->outline->arena);
    return VECTOR_PUSH(found, reference) || error_no_memory(reader->err);
}

static bool follow_literals(ReferenceList *found, Reader *reader, const Sum *sum) {
    Reference reference = {.getpc = sum->getpc->address};
    ReferenceForm form;
    bool has_relocations = anchor(sum);
    sum->getpc->is_fixed = !has_relocations && !find_target(&reference.to, &form, reader, sum);
    if (has_relocations || sum->getpc->is_fixed)
        return true;
    for (unsigned i = 0; i < COUNT_OF(sum->halves); i++) {
        if (!has_literal(sum->section, sum->halves[i]))
            continue;
        reference.address = sum->halves[i]->address + WORD_SIZE;
        reference.kind = reference_kind(form, WORD_SIZE, 32 * i);
        blank_last_operand(sum->halves[i], &reader->outline->arena, BLANK_TEXT);
        if (!VECTOR_PUSH(found, reference))
            return error_no_memory(reader->err);
    }
    return true;
}

bool follow_getpc(ReferenceList *found, Reader *reader, size_t section, size_t instruction) {
    Sum sum = {.section = &reader->outline->sections.items[section]};
    sum.getpc = &sum.section->instructions.items[instruction];
    if (!text_starts_with(sum.getpc->text, "s_getpc_") && !text_starts_with(sum.getpc->text, "s_get_pc_"))
        return true;
    sum.getpc->is_fixed = true;
    if (!find_sum(&sum))
        return true;
    return has_literal(sum.section, sum.halves[0]) ? follow_literals(found, reader, &sum)
                                                   : follow_tensile(found, reader, section, &sum);
}
