// Compares machine code, function by function.

#include "base/os/interrupt.h"
#include "diff/diff_match.h"
#include "diff/diff_steps.h"
#include "disasm/decode.h"
#include "format/object/functions.h"

enum {
    MIB = 1024 * 1024,
    MOST_PER_FUNCTION = MIB / 4, // bytes that are disassembled
    MOST_IN_ALL = 4 * MIB,
    // A part starts this far before the first difference. That may be inside an instruction, but both sides
    // then read the same words, and the disassembler falls into step within a few.
    LEAD_IN = 1024,
};

// Leaves NULL, and a note, when no toolchain decodes the target.
static bool find_decoder(Compiler **compiler, const DiffPair *pair, const Target *target, Error *err) {
    DiffDecoders *decoders = pair->decoders;
    for (size_t i = 0; i < decoders->opened.count; i++) {
        *compiler = decoders->opened.items[i].compiler;
        if (target_equal(&decoders->opened.items[i].target, target))
            return true;
    }
    Error why;
    *compiler = decode_open_compiler(decoders->toolchain, target, &why);
    if (!*compiler) {
        strlist_addf(&pair->list->notes, "the code for %s is compared as bytes: %s", target_id(target).text,
                     why.message);
        strlist_split(&pair->list->notes, why.note, "\n");
    }
    if (VECTOR_PUSH(&decoders->opened, (DiffDecoder){*target, *compiler}))
        return interrupt_check(err);
    compiler_close(*compiler);
    return error_no_memory(err);
}

void diff_decoders_close(DiffDecoders *decoders) {
    for (size_t i = 0; i < decoders->opened.count; i++)
        compiler_close(decoders->opened.items[i].compiler);
    VECTOR_FREE(&decoders->opened);
}

static const char *spell_data(Arena *arena, const uint8_t *data, size_t size) {
    if (size >= sizeof(uint32_t))
        return arena_printf(arena, ".long 0x%08x", load_u32(data));
    const char *text = ".byte";
    for (size_t i = 0; i < size; i++)
        text = arena_printf(arena, "%s 0x%02x", text, data[i]);
    return text;
}

// The listing points into `decoded`.
static bool list_part(Listing *listing, DecodedCode *decoded, Compiler *compiler, const Target *target,
                      Bytes code, size_t start, Error *err) {
    Bytes part = {code.data + start, code.size - start};
    if (part.size > MOST_PER_FUNCTION)
        part.size = MOST_PER_FUNCTION;
    if (part.size > 0 && !decode_code(decoded, compiler, target, part, err))
        return false;
    for (size_t i = 0; i < decoded->instructions.count; i++) {
        const DecodedInstruction *item = &decoded->instructions.items[i];
        const char *text =
            item->text ? item->text : spell_data(&decoded->arena, part.data + item->offset, item->size);
        if (!VECTOR_PUSH(listing, (ListedInstruction){text, start + item->offset}))
            return error_no_memory(err);
    }
    return arena_check(&decoded->arena, err);
}

static bool add_instructions(Difference *difference, const DiffPair *pair,
                             Compiler *const compilers[DIFF_SIDES], const Bytes code[DIFF_SIDES],
                             Error *err) {
    Arena *arena = &pair->list->arena;
    InstructionDiff *result = arena_alloc(arena, 1, sizeof *result);
    if (!result)
        return error_no_memory(err);
    bool whole = code[DIFF_A].size <= MOST_PER_FUNCTION && code[DIFF_B].size <= MOST_PER_FUNCTION;
    size_t first = diff_first_byte(code[DIFF_A], code[DIFF_B]);
    size_t start = whole || first < LEAD_IN ? 0 : (first - LEAD_IN) & ~(sizeof(uint32_t) - 1);
    DecodedCode decoded[DIFF_SIDES] = {0};
    Listing listings[DIFF_SIDES] = {0};
    bool ok = true;
    for (int side = 0; ok && side < DIFF_SIDES; side++) {
        ok = list_part(&listings[side], &decoded[side], compilers[side], &pair->object[side]->target,
                       code[side], start, err);
        pair->decoders->decoded_size +=
            code[side].size < MOST_PER_FUNCTION ? code[side].size : MOST_PER_FUNCTION;
    }
    ok = ok && diff_align(result, arena, listings, err);
    for (int side = 0; side < DIFF_SIDES; side++) {
        VECTOR_FREE(&listings[side]);
        decoded_code_free(&decoded[side]);
    }
    if (!ok)
        return false;
    difference->instructions = result;
    if (result->excerpt_count == 0)
        difference->detail = arena_printf(
            arena, "%s; the instructions read the same but are encoded differently", difference->detail);
    if (!whole)
        difference->detail = arena_printf(arena, "%s; the counts cover at most %d KiB from offset 0x%zx",
                                          difference->detail, MOST_PER_FUNCTION / 1024, start);
    return true;
}

static bool compare_function(const DiffPair *pair, const Function *a, const Function *b, Error *err) {
    DiffList *list = pair->list;
    if (bytes_equal(a->code, b->code))
        return true;
    Difference difference = {.cause = DIFF_INSTRUCTIONS,
                             .image = pair->image,
                             .subject = arena_text(&list->arena, a->name),
                             .what = "code",
                             .detail = diff_describe_bytes(&list->arena, a->code, b->code)};
    Compiler *compilers[DIFF_SIDES];
    for (int side = 0; side < DIFF_SIDES; side++)
        if (!find_decoder(&compilers[side], pair, &pair->object[side]->target, err))
            return false;
    Error why;
    if (pair->decoders->decoded_size >= MOST_IN_ALL)
        strlist_add_unique(
            &list->notes,
            arena_printf(pair->scratch,
                         "after %d MiB of disassembly, the other functions are compared as bytes",
                         MOST_IN_ALL / MIB));
    else if (compilers[DIFF_A] && compilers[DIFF_B] &&
             !add_instructions(&difference, pair, compilers, (Bytes[]){a->code, b->code}, &why))
        strlist_add_unique(&list->notes,
                           arena_printf(pair->scratch, "some code is compared as bytes: %s", why.message));
    diff_list_add(list, difference);
    return interrupt_check(err);
}

// A kernel that one side lacks is already reported, unless there is no metadata to name it.
static void add_unpaired(const DiffPair *pair, const Function *function, int side) {
    if (function_is_kernel(function) && pair->metadata[side].present)
        return;
    Arena *arena = &pair->list->arena;
    Difference difference = {.cause = DIFF_INSTRUCTIONS,
                             .image = pair->image,
                             .subject = arena_text(arena, function->name),
                             .what = "function"};
    difference.value[side] = arena_printf(arena, "%zu bytes", function->code.size);
    diff_list_add(pair->list, difference);
}

bool diff_code(const DiffPair *pair, Error *err) {
    FunctionList functions[DIFF_SIDES] = {0};
    DiffMatch match;
    bool ok = true;
    for (int side = 0; ok && side < DIFF_SIDES; side++)
        ok = functions_list(&functions[side], pair->object[side], err) ||
             error_context(err, "%s", pair->file_name[side]);
    ok = ok && diff_match_start(&match, pair->scratch, functions[DIFF_A].count, functions[DIFF_B].count, err);
    for (int side = 0; ok && side < DIFF_SIDES; side++)
        for (size_t i = 0; i < functions[side].count; i++)
            match.key[side][i] = functions[side].items[i].name;
    ok = ok && diff_match_keys(&match, err);
    for (int side = 0; side < DIFF_SIDES; side++) {
        for (size_t i = 0; ok && i < functions[side].count; i++) {
            size_t partner = match.partner[side][i];
            if (partner == DIFF_NO_PARTNER)
                add_unpaired(pair, &functions[side].items[i], side);
            else if (side == DIFF_A)
                ok = compare_function(pair, &functions[DIFF_A].items[i], &functions[DIFF_B].items[partner],
                                      err);
        }
    }
    for (int side = 0; side < DIFF_SIDES; side++)
        VECTOR_FREE(&functions[side]);
    return ok;
}
