// Compares what the metadata and the descriptors say.

#include "base/os/interrupt.h"
#include "base/text.h"
#include "diff/diff_match.h"
#include "diff/diff_steps.h"
#include "format/object/descriptor.h"

static const struct {
    DiffCause cause;
    const char *name;
    size_t offset; // of a uint32_t
} kernel_numbers[] = {
    {DIFF_ARGUMENTS, "total size", offsetof(Kernel, kernarg_size)},
    {DIFF_ARGUMENTS, "alignment", offsetof(Kernel, kernarg_align)},
    {DIFF_RESOURCES, "wave size", offsetof(Kernel, wave_size)},
    {DIFF_RESOURCES, "VGPRs", offsetof(Kernel, vgprs)},
    {DIFF_RESOURCES, "AGPRs", offsetof(Kernel, agprs)},
    {DIFF_RESOURCES, "SGPRs", offsetof(Kernel, sgprs)},
    {DIFF_RESOURCES, "VGPR spills", offsetof(Kernel, vgpr_spills)},
    {DIFF_RESOURCES, "SGPR spills", offsetof(Kernel, sgpr_spills)},
    {DIFF_RESOURCES, "LDS bytes", offsetof(Kernel, lds_size)},
    {DIFF_RESOURCES, "scratch bytes", offsetof(Kernel, scratch_size)},
    {DIFF_RESOURCES, "largest group size", offsetof(Kernel, max_group_size)},
};

typedef enum { RSRC1, RSRC2, RSRC3, PROPERTIES, WORD_COUNT } Word;

static const char *const switches[] = {"off", "on"};
static const char *const roundings[] = {"to nearest even", "up", "down", "toward zero"};
static const char *const denormals[] = {"flushed", "flushed in results", "flushed in operands", "kept"};

typedef struct {
    const char *name;
    Word word;
    uint32_t mask;
    const char *const *values; // NULL for a number
    bool before_gfx12;         // later the bits mean something else
} ModeField;

static const ModeField mode_fields[] = {
    {"f32 rounding", RSRC1, 3U << 12, roundings, false},
    {"f16 and f64 rounding", RSRC1, 3U << 14, roundings, false},
    {"f32 denormals", RSRC1, 3U << 16, denormals, false},
    {"f16 and f64 denormals", RSRC1, 3U << 18, denormals, false},
    {"DX10 clamp", RSRC1, 1U << 21, switches, true},
    {"IEEE mode", RSRC1, 1U << 23, switches, true},
    {"f16 overflow clamp", RSRC1, 1U << 26, switches, false},
    {"WGP mode", RSRC1, 1U << 29, switches, false},
    {"ordered memory", RSRC1, 1U << 30, switches, false},
    {"forward progress", RSRC1, 1U << 31, switches, false},
    {"VGPR granules", RSRC1, 0x3f, NULL, false},
    {"SGPR granules", RSRC1, 0xfU << 6, NULL, false},
    {"scratch", RSRC2, 1, switches, false},
    {"user SGPRs", RSRC2, 0x1fU << 1, NULL, false},
    {"group ID x", RSRC2, 1U << 7, switches, false},
    {"group ID y", RSRC2, 1U << 8, switches, false},
    {"group ID z", RSRC2, 1U << 9, switches, false},
    {"group info", RSRC2, 1U << 10, switches, false},
    {"work-item IDs beyond x", RSRC2, 3U << 11, NULL, false},
    {"scratch buffer SGPRs", PROPERTIES, PROPERTY_SCRATCH_BUFFER, switches, false},
    {"dispatch pointer", PROPERTIES, PROPERTY_DISPATCH_POINTER, switches, false},
    {"queue pointer", PROPERTIES, PROPERTY_QUEUE_POINTER, switches, false},
    {"kernarg pointer", PROPERTIES, PROPERTY_KERNARG_POINTER, switches, false},
    {"dispatch ID", PROPERTIES, PROPERTY_DISPATCH_ID, switches, false},
    {"flat scratch init", PROPERTIES, PROPERTY_FLAT_SCRATCH_INIT, switches, false},
    {"scratch size SGPR", PROPERTIES, PROPERTY_SCRATCH_SIZE, switches, false},
    {"wave32", PROPERTIES, PROPERTY_WAVE32, switches, false},
    {"dynamic stack", PROPERTIES, PROPERTY_DYNAMIC_STACK, switches, false},
};

static const char *const unnamed_bits[WORD_COUNT] = {"other bits of rsrc1", "other bits of rsrc2", "rsrc3",
                                                     "other properties"};

static Difference about(Difference kernel, DiffCause cause, const char *what) {
    kernel.cause = cause;
    kernel.what = what;
    return kernel;
}

static const char *describe_argument(Arena *arena, const Kernel *kernel, size_t index) {
    if (index >= kernel->argument_count || kernel->arguments[index].hidden)
        return NULL;
    const KernelArgument *argument = &kernel->arguments[index];
    const char *const words[] = {argument->is_const ? "const" : "", argument->access, argument->address_space,
                                 argument->type_name, argument->name};
    const char *text = "";
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (*words[i])
            text = arena_printf(arena, "%s%s ", text, words[i]);
    const char *aligned = argument->pointee_align
                              ? arena_printf(arena, ", pointee aligned to %u", argument->pointee_align)
                              : "";
    return arena_printf(arena, "%s(%s, %u bytes at %u%s)", text, argument->kind, argument->size,
                        argument->offset, aligned);
}

// Offsets count from the first hidden argument, so that one more explicit argument is one difference.
static const char *describe_hidden(Arena *arena, const Kernel *kernel) {
    Buffer text = {0};
    const KernelArgument *first = NULL;
    for (size_t i = 0; i < kernel->argument_count; i++) {
        const KernelArgument *argument = &kernel->arguments[i];
        if (!argument->hidden)
            continue;
        first = first ? first : argument;
        const char *kind = text_after(argument->kind, "hidden_");
        buffer_printf(&text, "%s%s+%u", text.size ? " " : "", kind ? kind : argument->kind,
                      argument->offset - first->offset);
    }
    const char *result = first ? arena_text(arena, buffer_text(&text)) : "none";
    buffer_free(&text);
    return result;
}

static void compare_arguments(const DiffPair *pair, Difference kernel, const Kernel *a, const Kernel *b) {
    for (size_t i = 0; i < a->argument_count || i < b->argument_count; i++)
        diff_list_compare_texts(
            pair->list, about(kernel, DIFF_ARGUMENTS, arena_printf(&pair->list->arena, "argument %zu", i)),
            describe_argument(pair->scratch, a, i), describe_argument(pair->scratch, b, i));
    diff_list_compare_texts(pair->list, about(kernel, DIFF_ARGUMENTS, "hidden arguments"),
                            describe_hidden(pair->scratch, a), describe_hidden(pair->scratch, b));
}

static const char *describe_group_size(Arena *arena, const Kernel *kernel) {
    const uint32_t *size = kernel->required_group_size;
    return size[0] ? arena_printf(arena, "%u,%u,%u", size[0], size[1], size[2]) : "any";
}

static void compare_resources(const DiffPair *pair, Difference kernel, const Kernel *a, const Kernel *b) {
    DiffList *list = pair->list;
    for (size_t i = 0; i < COUNT_OF(kernel_numbers); i++)
        diff_list_compare_numbers(list, about(kernel, kernel_numbers[i].cause, kernel_numbers[i].name),
                                  load_u32((const uint8_t *)a + kernel_numbers[i].offset),
                                  load_u32((const uint8_t *)b + kernel_numbers[i].offset));
    diff_list_compare_texts(list, about(kernel, DIFF_RESOURCES, "required group size"),
                            describe_group_size(pair->scratch, a), describe_group_size(pair->scratch, b));
    diff_list_compare_texts(list, about(kernel, DIFF_RESOURCES, "dynamic stack"),
                            switches[a->uses_dynamic_stack], switches[b->uses_dynamic_stack]);
    diff_list_compare_texts(list, about(kernel, DIFF_RESOURCES, "uniform groups"),
                            switches[a->uniform_groups], switches[b->uniform_groups]);
}

static void compare_field(DiffList *list, Difference kernel, const ModeField *field, uint32_t a, uint32_t b) {
    int shift = __builtin_ctz(field->mask);
    a = (a & field->mask) >> shift;
    b = (b & field->mask) >> shift;
    if (field->values)
        diff_list_compare_texts(list, about(kernel, DIFF_MODES, field->name), field->values[a],
                                field->values[b]);
    else
        diff_list_compare_numbers(list, about(kernel, DIFF_MODES, field->name), a, b);
}

static void compare_modes(const DiffPair *pair, Difference kernel, const Descriptor *a, const Descriptor *b) {
    uint32_t left[WORD_COUNT] = {a->rsrc1, a->rsrc2, a->rsrc3, a->properties};
    uint32_t right[WORD_COUNT] = {b->rsrc1, b->rsrc2, b->rsrc3, b->properties};
    bool before_gfx12 = true;
    for (int side = 0; side < DIFF_SIDES; side++) {
        const Processor *processor = pair->object[side]->target.processor;
        before_gfx12 = before_gfx12 && processor && processor->major < 12;
    }
    for (const ModeField *field = mode_fields; field < mode_fields + COUNT_OF(mode_fields); field++) {
        if (field->before_gfx12 && !before_gfx12)
            continue;
        compare_field(pair->list, kernel, field, left[field->word], right[field->word]);
        left[field->word] &= ~field->mask;
        right[field->word] &= ~field->mask;
    }
    for (Word word = 0; word < WORD_COUNT; word++)
        diff_list_compare_texts(pair->list, about(kernel, DIFF_MODES, unnamed_bits[word]),
                                arena_printf(pair->scratch, "0x%08x", left[word]),
                                arena_printf(pair->scratch, "0x%08x", right[word]));
    diff_list_compare_numbers(pair->list, about(kernel, DIFF_MODES, "preloaded dwords"), a->preload_count,
                              b->preload_count);
    diff_list_compare_numbers(pair->list, about(kernel, DIFF_MODES, "first preloaded dword"),
                              a->preload_offset, b->preload_offset);
}

static bool compare_kernel(const DiffPair *pair, const Kernel *a, const Kernel *b, Error *err) {
    const Kernel *const kernels[DIFF_SIDES] = {a, b};
    Descriptor descriptors[DIFF_SIDES];
    for (int side = 0; side < DIFF_SIDES; side++)
        if (!descriptor_read(&descriptors[side], pair->object[side], kernels[side]->symbol, err))
            return error_context(err, "%s", pair->file_name[side]);
    Difference kernel = {.image = pair->image, .subject = arena_text(&pair->list->arena, a->name)};
    diff_list_compare_texts(pair->list, about(kernel, DIFF_KERNELS, "language"), a->language, b->language);
    compare_arguments(pair, kernel, a, b);
    compare_resources(pair, kernel, a, b);
    compare_modes(pair, kernel, &descriptors[DIFF_A], &descriptors[DIFF_B]);
    return interrupt_check(err);
}

static void compare_printf_formats(const DiffPair *pair) {
    const Metadata *a = &pair->metadata[DIFF_A], *b = &pair->metadata[DIFF_B];
    Difference where = {.cause = DIFF_KERNELS, .image = pair->image, .what = "printf format"};
    for (size_t i = 0; i < a->printf_count || i < b->printf_count; i++)
        diff_list_compare_texts(pair->list, where, i < a->printf_count ? a->printf_formats[i] : NULL,
                                i < b->printf_count ? b->printf_formats[i] : NULL);
}

static void list_unpaired(const DiffPair *pair, const DiffMatch *match, int side) {
    for (size_t i = 0; i < match->count[side]; i++) {
        if (match->partner[side][i] != DIFF_NO_PARTNER)
            continue;
        Difference difference = {.cause = DIFF_KERNELS,
                                 .image = pair->image,
                                 .subject = arena_text(&pair->list->arena, match->key[side][i]),
                                 .what = "kernel"};
        difference.value[side] = "present";
        diff_list_add(pair->list, difference);
    }
}

bool diff_kernels(const DiffPair *pair, Error *err) {
    const Metadata *a = &pair->metadata[DIFF_A], *b = &pair->metadata[DIFF_B];
    diff_list_compare_texts(pair->list,
                            (Difference){.cause = DIFF_KERNELS, .image = pair->image, .what = "metadata"},
                            a->present ? "present" : NULL, b->present ? "present" : NULL);
    DiffMatch match;
    if (!diff_match_start(&match, pair->scratch, a->kernel_count, b->kernel_count, err))
        return false;
    for (int side = 0; side < DIFF_SIDES; side++)
        for (size_t i = 0; i < match.count[side]; i++)
            match.key[side][i] = pair->metadata[side].kernels[i].name;
    if (!diff_match_keys(&match, err))
        return false;
    list_unpaired(pair, &match, DIFF_A);
    list_unpaired(pair, &match, DIFF_B);
    size_t next = 0;
    bool in_order = true;
    for (size_t i = 0; i < a->kernel_count; i++) {
        size_t partner = match.partner[DIFF_A][i];
        if (partner == DIFF_NO_PARTNER)
            continue;
        in_order = in_order && partner >= next;
        next = partner;
        if (!compare_kernel(pair, &a->kernels[i], &b->kernels[partner], err))
            return false;
    }
    if (!in_order)
        diff_list_add(pair->list, (Difference){.cause = DIFF_KERNELS,
                                               .image = pair->image,
                                               .what = "order",
                                               .detail = "the kernels stand in another order"});
    compare_printf_formats(pair);
    return true;
}
