// image_*, tbuffer_* and buffer_*_format_* instructions: their text, registers and memory. What they compute
// is in sim/image/.

#include "base/text.h"
#include "sim/checks/poison.h"
#include "sim/checks/race.h"
#include "sim/checks/uninit.h"
#include "sim/decode/bind.h"
#include "sim/image/texel_access.h"

#include <stdio.h>

enum { RESULT, DATA, ADDRESS, DESCRIPTOR, EXTRA };
enum { LONGEST_TEXT = 256 };
// Registers past the last, which hold encoded texels for the checks to see.
enum { STAGED = VGPR_COUNT };

typedef struct {
    AccessRow access; // first, as atomics and the checks take an instruction's row for one
    TexelOperation operation;
    uint16_t address[MOST_ADDRESS_WORDS]; // the register of each word
    const char *refusal;
} ImageRow;

// ---- Running

static void observe(Wave *wave, const Instruction *instruction, AccessKind kind, unsigned size,
                    uint64_t lanes, uint8_t *const *hosts) {
    Transfer transfer = {wave, instruction, kind, size, lanes, hosts, STAGED, NO_REGISTER, 0, false};
    if (wave->shadow && wave->shadow->ordering)
        race_check(&transfer);
    if (wave->poison)
        uninit_check(&transfer);
}

// The texels of all active lanes.
typedef struct {
    Footprint footprints[LANES];
    uint8_t *hosts[MOST_TAPS][LANES];
    uint64_t inside[MOST_TAPS]; // the lanes whose tap touches memory
} Texels;

static bool locate(Texels *texels, Wave *wave, const Instruction *instruction, const TexelAccess *access) {
    const ImageRow *row = instruction->row;
    memset(texels->inside, 0, sizeof texels->inside);
    FOR_ACTIVE_LANES(lane, wave_exec(wave)) {
        Footprint *footprint = &texels->footprints[lane];
        uint32_t address[MOST_ADDRESS_WORDS];
        Error err;
        for (unsigned i = 0; i < access->address_words; i++)
            address[i] = wave->v[row->address[i]].lane[lane];
        if (!texel_access_locate(footprint, access, address, &err)) {
            wave_fail_lane(wave, instruction, (unsigned)lane, LAUNCH_MEMORY_FAULT, err.message);
            return false;
        }
        Access each = {wave, instruction, row->access.kind, access->format.size, (unsigned)lane};
        for (unsigned tap = 0; tap < footprint->count; tap++) {
            if (!footprint->taps[tap].is_inside)
                continue;
            texels->inside[tap] |= 1ULL << lane;
            if (!(texels->hosts[tap][lane] = access_global(&each, footprint->taps[tap].address)))
                return false;
        }
    }
    return true;
}

static void load(Wave *wave, const Instruction *instruction, const TexelAccess *access,
                 const Texels *texels) {
    const Operand *result = &instruction->operands[RESULT];
    for (unsigned tap = 0; tap < MOST_TAPS; tap++)
        if (texels->inside[tap])
            observe(wave, instruction, ACCESS_LOAD, access->format.size, texels->inside[tap],
                    texels->hosts[tap]);
    FOR_ACTIVE_LANES(lane, wave_exec(wave)) {
        const uint8_t *taps[MOST_TAPS];
        uint32_t data[MOST_DATA_WORDS];
        for (unsigned tap = 0; tap < MOST_TAPS; tap++)
            taps[tap] = texels->inside[tap] >> lane & 1 ? texels->hosts[tap][lane] : NULL;
        for (unsigned i = 0; i < MOST_DATA_WORDS; i++)
            data[i] = wave->v[result->index + i].lane[lane];
        texel_access_load(data, access, &texels->footprints[lane], taps);
        for (unsigned i = 0; i < result->count; i++) {
            wave->v[result->index + i].lane[lane] = data[i];
            if (wave->poison) // an unwritten texel has been reported at once
                wave->poison->doubt[result->index + i].lane[lane] = 0;
        }
    }
    for (unsigned i = 0; wave->poison && i < result->count; i++)
        poison_recount(wave->poison, result->index + i);
}

static void store(Wave *wave, const Instruction *instruction, const TexelAccess *access,
                  const Texels *texels) {
    uint32_t encoded[LANES][MOST_DATA_WORDS] = {{0}};
    FOR_ACTIVE_LANES(lane, texels->inside[0]) {
        uint32_t data[MOST_DATA_WORDS];
        for (unsigned i = 0; i < MOST_DATA_WORDS; i++)
            data[i] = wave->v[instruction->operands[DATA].index + i].lane[lane];
        texel_access_store((uint8_t *)encoded[lane], access, data);
        for (unsigned i = 0; i < MOST_DATA_WORDS; i++)
            wave->v[STAGED + i].lane[lane] = encoded[lane][i];
    }
    observe(wave, instruction, ACCESS_STORE, access->format.size, texels->inside[0], texels->hosts[0]);
    FOR_ACTIVE_LANES(lane, texels->inside[0])
        memcpy(texels->hosts[0][lane], encoded[lane], access->format.size);
}

static void update(Wave *wave, const Instruction *instruction, const Texels *texels) {
    const Operand *result = &instruction->operands[RESULT];
    const Lanes *data = &wave->v[instruction->operands[DATA].index];
    bool returns = result->kind == OPERAND_VGPR;
    Pointers pointers;
    pointers_clear(&pointers);
    FOR_ACTIVE_LANES(lane, texels->inside[0])
        pointers.host[lane] = texels->hosts[0][lane];
    if (wave->shadow)
        shadow_vector(wave, instruction, &pointers, instruction->operands[DATA].index,
                      returns ? result->index : NO_REGISTER);
    transfer_atomic(wave, instruction, &pointers, returns ? &wave->v[result->index] : NULL, data,
                    data + ((const AccessRow *)instruction->row)->size / 4);
    // The lanes that are outside share one place, and must not see each other's updates.
    FOR_ACTIVE_LANES(lane, wave_exec(wave) & ~texels->inside[0])
        for (unsigned i = 0; returns && i < result->count; i++)
            wave->v[result->index + i].lane[lane] = 0;
}

static void execute(Wave *wave, const Instruction *instruction) {
    const ImageRow *row = instruction->row;
    const Operand *extra = &instruction->operands[EXTRA];
    uint32_t scalar_offset = (uint32_t)scalar_read(wave, extra);
    TexelOperation operation = row->operation;
    if (wave->group->dispatch->sim->code.config.target.sramecc == FEATURE_ON)
        operation.flags |= TEXEL_CLEARS_HALF;
    TexelAccess access;
    Texels texels;
    Error err;
    if (!row->refusal && !wave_exec(wave)) // its descriptors need not be valid then
        return;
    if (row->refusal ||
        !texel_access_begin(&access, &operation, &wave->s[instruction->operands[DESCRIPTOR].index],
                            row->operation.flags & TEXEL_BUFFER ? &scalar_offset : &wave->s[extra->index],
                            &err))
        wave_fail(wave, instruction, LAUNCH_UNKNOWN_INSTRUCTION, row->refusal ? row->refusal : err.message);
    else if (!locate(&texels, wave, instruction, &access))
        return;
    else if (row->access.kind == ACCESS_LOAD)
        load(wave, instruction, &access, &texels);
    else if (row->access.kind == ACCESS_STORE)
        store(wave, instruction, &access, &texels);
    else
        update(wave, instruction, &texels);
}

// ---- Binding

typedef struct {
    const char *name;
    unsigned flags, dmask;
    const char *refusal;
} Word;

static const struct {
    const char *prefix;
    TexelAction action;
    unsigned flags;
} stems[] = {
    {"image_load", TEXEL_LOAD, 0},
    {"image_store", TEXEL_STORE, 0},
    {"image_atomic_", TEXEL_ATOMIC, 0},
    {"image_sample", TEXEL_SAMPLE, 0},
    {"image_gather4", TEXEL_GATHER, 0},
    {"image_get_resinfo", TEXEL_RESINFO, TEXEL_MIP},
    {"image", TEXEL_LOAD, 0}, // the rest, which are refused
    {"buffer_load", TEXEL_LOAD, TEXEL_BUFFER},
    {"buffer_store", TEXEL_STORE, TEXEL_BUFFER},
    {"tbuffer_load", TEXEL_LOAD, TEXEL_BUFFER | TEXEL_STATES_FORMAT},
    {"tbuffer_store", TEXEL_STORE, TEXEL_BUFFER | TEXEL_STATES_FORMAT},
};

// clang-format off
// What follows a stem, between underscores.
static const Word suffixes[] = {
    {"mip", .flags = TEXEL_MIP},     {"pck", .flags = TEXEL_PACKED},   {"sgn", .flags = TEXEL_SIGNED},
    {"o", .flags = TEXEL_OFFSETS},   {"b", .flags = TEXEL_BIAS},       {"g16", .flags = TEXEL_G16},
    {"d", .flags = TEXEL_GRADIENTS}, {"cd", .flags = TEXEL_GRADIENTS}, {"l", .flags = TEXEL_LOD},
    {"cl", .flags = TEXEL_LOD},      {"lz", .flags = 0},               {"format", .flags = 0},
    {"d16", .flags = TEXEL_D16},     {"hi", .flags = TEXEL_D16_HIGH},
    {"x", .dmask = 1}, {"xy", .dmask = 3}, {"xyz", .dmask = 7}, {"xyzw", .dmask = 15},
    {"c", .refusal = "depth comparisons are not simulated"},
    {"h", .refusal = "horizontal gathers are not simulated"},
    {"msaa", .refusal = "multisampled images are not simulated"},
    {"get", .refusal = "levels of detail are not simulated"},
    {"bvh", .refusal = "ray tracing is not simulated"},
    {"bvh8", .refusal = "ray tracing is not simulated"},
    {"bvh64", .refusal = "ray tracing is not simulated"},
};

static const Word modifiers[] = {
    {"d16", .flags = TEXEL_D16},  {"unorm", .flags = TEXEL_UNNORMALIZED},
    {"da", .flags = TEXEL_ARRAY}, {"idxen", .flags = TEXEL_INDEXED}, {"offen", .flags = TEXEL_LANE_OFFSET},
    {"tfe", .refusal = "partly resident images (tfe) are not simulated"},
    {"lwe", .refusal = "partly resident images (lwe) are not simulated"},
    {"r128", .refusal = "image descriptors of 128 bits are not simulated"},
    {"lds", .refusal = "typed loads into LDS are not simulated"},
};

// Where gfx12's names differ from those of buffer atomics.
static const struct {
    const char *name, *row;
} atomic_names[] = {
    {"add_uint", "add"},  {"sub_uint", "sub"},  {"inc_uint", "inc"}, {"dec_uint", "dec"},
    {"min_uint", "umin"}, {"max_uint", "umax"}, {"min_int", "smin"}, {"max_int", "smax"},
    {"min_flt", "fmin"},  {"max_flt", "fmax"},  {"add_flt", "add_f32"},
};

static const char *const dim_names[] = {"1D", "2D", "3D", "CUBE", "1D_ARRAY", "2D_ARRAY", "2D_MSAA", "2D_MSAA_ARRAY"};
// clang-format on

static void take_word(ImageRow *row, const Word *word) {
    row->operation.flags |= word->flags;
    row->operation.dmask |= word->dmask;
    row->refusal = row->refusal ? row->refusal : word->refusal;
}

static bool take_suffixes(ImageRow *row, const char *rest) {
    while (*(rest += *rest == '_') && !row->refusal) {
        char name[LONGEST_NAME] = {0};
        memcpy(name, rest, strcspn(rest, "_"));
        const Word *word = FIND_ROW(suffixes, name);
        if (!word)
            return false;
        take_word(row, word);
        rest += strlen(name);
    }
    return true;
}

// dmask counts the data words, of which a compare-and-swap has two sets.
static bool take_atomic(ImageRow *row, const char *name) {
    const __typeof__(atomic_names[0]) *renamed = FIND_ROW(atomic_names, name);
    unsigned words = texel_data_words(&row->operation) / (strstr(name, "cmpswap") ? 2 : 1);
    char full[LONGEST_NAME + sizeof "atomic__x2"];
    snprintf(full, sizeof full, "atomic_%s%s", renamed ? renamed->row : name, words == 2 ? "_x2" : "");
    const AccessRow *found = access_row_for_memory(full);
    if (!found || found->size != 4 * words)
        return false;
    row->access = *found;
    row->operation.atomic_size = found->size;
    return true;
}

// Moves what lies between `start` and the next `end` from `text` to `part`, and leaves `stand_in` there.
// syntax_parse takes no list of registers, and no dim or format.
static bool cut(char part[LONGEST_TEXT], char *text, const char *start, const char *end,
                const char *stand_in) {
    char *at = strstr(text, start);
    if (!at)
        return false;
    const char *inner = at + strlen(start);
    size_t length = strstr(inner, end) ? (size_t)(strstr(inner, end) - inner) : strlen(inner);
    snprintf(part, LONGEST_TEXT, "%.*s", (int)length, inner);
    memset(at, ' ', strlen(start) + length);
    while (*stand_in)
        *at++ = *stand_in++;
    return true;
}

// An image's address comes from the encoding: before gfx10 the text cannot tell its length, and LLVM 19 drops
// registers from some of gfx12's lists. After those that are listed, it goes on through the next registers.
static void take_address(ImageRow *row, Operand *first, const Instruction *instruction) {
    enum { FIRST_AT = 4, LIST_AT = 8 };
    unsigned count = 0;
    bool is_image = !(row->operation.flags & TEXEL_BUFFER);
    if (!is_image || row->operation.generation < 12)
        row->address[count++] = is_image ? instruction->encoding[FIRST_AT] : first->index;
    for (unsigned at = LIST_AT; is_image && at < instruction->size && count < MOST_ADDRESS_WORDS; at++)
        row->address[count++] = instruction->encoding[at];
    for (; count < MOST_ADDRESS_WORDS; count++)
        row->address[count] = (uint16_t)(row->address[count - 1] + 1);
    first->index = row->address[0];
}

static bool parse(ImageRow *row, Binding *binding) {
    char text[LONGEST_TEXT], part[LONGEST_TEXT];
    TexelOperation *operation = &row->operation;
    Error err;
    snprintf(text, sizeof text, "%s", binding->instruction->text);
    if (cut(part, text, "dim:SQ_RSRC_IMG_", " ", ""))
        while (operation->dim < DIM_2D_MSAA_ARRAY && !text_equal(part, dim_names[operation->dim]))
            operation->dim++;
    if (!texel_format_of_text(&operation->format, cut(part, text, " format:", " ", "") ? part : "1",
                              operation->generation, &err))
        row->refusal = arena_text(binding->arena, err.message);
    cut(part, text, ", [", ", s[", ", v0");
    Syntax *syntax = &binding->syntax;
    if (!syntax_parse(syntax, text) || syntax->operand_count < 3)
        return false;
    // The modifier a16 reads as an accumulation register.
    if (syntax->operands[syntax->operand_count - 1].kind == OPERAND_VGPR) {
        syntax->operand_count--;
        operation->flags |= TEXEL_A16;
    }
    take_address(row, &syntax->operands[1], binding->instruction);
    return true;
}

// data, address, descriptor, and a sampler or a scalar offset
static bool arrange(ImageRow *row, Binding *binding) {
    Syntax *syntax = &binding->syntax;
    Operand *operands = binding->instruction->operands;
    TexelAction action = row->operation.action;
    bool has_extra = row->operation.flags & TEXEL_BUFFER || action == TEXEL_SAMPLE || action == TEXEL_GATHER;
    if (syntax->operand_count != 3U + has_extra || syntax->operands[0].kind != OPERAND_VGPR ||
        syntax->operands[2].kind != OPERAND_SGPR || row->operation.dmask == 0)
        return false;
    memcpy(&operands[DATA], syntax->operands, syntax->operand_count * sizeof(Operand));
    operand_settle(&operands[EXTRA], TYPE_U32);
    operands[DATA].count = (uint8_t)texel_data_words(&row->operation);
    bool returns = syntax_take(NULL, syntax, "glc") || syntax_take_or(syntax, "th", 0);
    if (row->access.kind == ACCESS_LOAD || (action == TEXEL_ATOMIC && returns))
        operands[RESULT] = operands[DATA];
    if (action == TEXEL_ATOMIC)
        operands[RESULT].count = (uint8_t)(returns ? row->access.size / 4 : 0);
    if (row->access.kind == ACCESS_LOAD)
        operands[DATA] = (Operand){0};
    binding_take_cache_modifiers(binding);
    return syntax_is_understood(syntax);
}

static bool fill_row(ImageRow *row, Binding *binding, const char *rest) {
    TexelOperation *operation = &row->operation;
    bool is_atomic = operation->action == TEXEL_ATOMIC;
    if (!is_atomic && !take_suffixes(row, rest))
        return false;
    if (row->refusal)
        return true;
    if (!parse(row, binding))
        return false;
    for (size_t i = 0; i < COUNT_OF(modifiers); i++)
        if (syntax_take(NULL, &binding->syntax, modifiers[i].name))
            take_word(row, &modifiers[i]);
    operation->dmask |= (unsigned)syntax_take_or(&binding->syntax, "dmask", 0);
    operation->offset = (uint32_t)syntax_take_or(&binding->syntax, "offset", 0);
    return row->refusal || ((!is_atomic || take_atomic(row, rest)) && arrange(row, binding));
}

bool image_bind(Binding *binding) {
    Instruction *instruction = binding->instruction;
    char name[LONGEST_NAME];
    memcpy(name, binding->syntax.name, sizeof name);
    size_t stem = 0;
    while (stem < COUNT_OF(stems) && !text_starts_with(name, stems[stem].prefix))
        stem++;
    if (stem == COUNT_OF(stems) || (stems[stem].flags & TEXEL_BUFFER && !strstr(name, "_format_")))
        return false;
    ImageRow *row = arena_alloc(binding->arena, 1, sizeof *row);
    if (!row)
        return false;
    *row = (ImageRow){.access = {"", stems[stem].action == TEXEL_STORE ? ACCESS_STORE : ACCESS_LOAD},
                      .operation = {stems[stem].action, stems[stem].flags, binding->machine->generation}};
    if (!fill_row(row, binding, name + strlen(stems[stem].prefix)))
        return false;
    instruction->row = row;
    instruction->execute = execute;
    instruction->instruction_class = CLASS_VECTOR_MEMORY;
    return true;
}
