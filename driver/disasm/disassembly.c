#include "disasm/disassembly.h"

#include "base/text.h"
#include "format/object/descriptor.h"
#include "isa/wave64.h"

#include <inttypes.h>

enum { WORD_SIZE = 4 };

// A processor that is not in the table is newer than those that are.
static unsigned gfx_major(const CodeObject *object) {
    return object->target.processor ? object->target.processor->major : UINT8_MAX;
}

static bool read_wave_size(unsigned *wave_size, const CodeObject *object, const Function *kernel,
                           Error *err) {
    Descriptor descriptor;
    if (!descriptor_parse(&descriptor, kernel->descriptor, object->version, err))
        return error_context(err, "kernel '%s'", kernel->name);
    *wave_size = descriptor.properties & PROPERTY_WAVE32 ? 32 : 64;
    return true;
}

bool disassembler_open(Disassembler *disassembler, const CodeObject *object, Error *err) {
    const Processor *processor = object->target.processor;
    *disassembler =
        (Disassembler){.object = object,
                       .source_lines = source_lines_open(object),
                       .usual_wave_size = !processor || (processor->flags & PROCESSOR_WAVE32) ? 32 : 64};
    if (!functions_list(&disassembler->functions, object, err))
        return false;
    for (size_t i = 0; i < disassembler->functions.count; i++)
        if (function_is_kernel(&disassembler->functions.items[i]))
            return read_wave_size(&disassembler->usual_wave_size, object, &disassembler->functions.items[i],
                                  err);
    return true;
}

void disassembler_close(Disassembler *disassembler) {
    source_lines_close(disassembler->source_lines);
    VECTOR_FREE(&disassembler->functions);
}

static void add_data(Buffer *text, Bytes bytes) {
    bool whole_words = bytes.size % WORD_SIZE == 0;
    buffer_add_text(text, whole_words ? ".long " : ".byte ");
    for (size_t i = 0; i < bytes.size; i += whole_words ? WORD_SIZE : 1)
        buffer_printf(text, "%s0x%0*" PRIx32, i > 0 ? ", " : "", whole_words ? 8 : 2,
                      whole_words ? load_u32(bytes.data + i) : bytes.data[i]);
}

static bool fill_lines(Disassembly *out, const Disassembler *disassembler, const Function *function,
                       const DecodedCode *decoded, Error *err) {
    out->lines = arena_alloc(&out->arena, decoded->instructions.count + 1, sizeof *out->lines);
    if (!out->lines)
        return error_no_memory(err);
    out->count = decoded->instructions.count;
    Buffer text = {0};
    for (size_t i = 0; i < out->count; i++) {
        const DecodedInstruction *instruction = &decoded->instructions.items[i];
        DisassemblyLine *line = &out->lines[i];
        line->address = function->address + instruction->offset;
        line->encoding = (Bytes){function->code.data + instruction->offset, instruction->size};
        buffer_truncate(&text, 0);
        if (!instruction->text)
            add_data(&text, line->encoding);
        else if (out->wave_size == 64)
            wave64_add_instruction(&text, instruction->text, gfx_major(disassembler->object));
        else
            buffer_add_text(&text, instruction->text);
        line->text = arena_text(&out->arena, buffer_text(&text));
        source_lines_find_in_section(&line->source, disassembler->source_lines, function->section,
                                     line->address);
    }
    bool ok = buffer_check(&text, err);
    buffer_free(&text);
    return ok;
}

bool instruction_is_branch(const char *text, size_t size) {
    static const char *const branches[] = {"s_branch", "s_cbranch_", "s_call_", "s_subvector_loop_"};
    static const char *const by_register[] = {"s_cbranch_g_fork", "s_cbranch_join"};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(branches); i++)
        found = found || text_starts_with(text, branches[i]);
    for (size_t i = 0; i < COUNT_OF(by_register); i++)
        found = found && !text_starts_with(text, by_register[i]);
    return found && size == WORD_SIZE && strchr(text, ' ');
}

static bool branch_target(uint64_t *target, const DisassemblyLine *line) {
    if (!instruction_is_branch(line->text, line->encoding.size))
        return false;
    int64_t words = (int16_t)load_u16(line->encoding.data);
    *target = line->address + (uint64_t)((words + 1) * WORD_SIZE);
    return true;
}

static int compare_address(const void *address, const void *line) {
    uint64_t a = *(const uint64_t *)address;
    uint64_t b = ((const DisassemblyLine *)line)->address;
    return (a > b) - (a < b);
}

static DisassemblyLine *line_at(const Disassembly *disassembly, uint64_t address) {
    return bsearch(&address, disassembly->lines, disassembly->count, sizeof *disassembly->lines,
                   compare_address);
}

static void add_labels(Disassembly *out) {
    uint64_t target;
    for (size_t i = 0; i < out->count; i++) {
        DisassemblyLine *line = branch_target(&target, &out->lines[i]) ? line_at(out, target) : NULL;
        if (line)
            line->label = "";
    }
    for (size_t i = 0, number = 0; i < out->count; i++)
        if (out->lines[i].label)
            out->lines[i].label = arena_printf(&out->arena, "L%zu", number++);
}

// A branch that leaves the function, or lands inside an instruction, keeps its offset and gains the address.
static void name_targets(Disassembly *out) {
    for (size_t i = 0; i < out->count; i++) {
        DisassemblyLine *line = &out->lines[i];
        uint64_t target;
        if (!branch_target(&target, line))
            continue;
        const DisassemblyLine *reached = line_at(out, target);
        int kept = (int)(strrchr(line->text, ' ') - line->text);
        line->text = reached ? arena_printf(&out->arena, "%.*s %s", kept, line->text, reached->label)
                             : arena_printf(&out->arena, "%s ; to 0x%" PRIx64, line->text, target);
    }
}

bool disassemble(Disassembly *out, const Disassembler *disassembler, const Function *function,
                 Compiler *compiler, Error *err) {
    const CodeObject *object = disassembler->object;
    out->wave_size = disassembler->usual_wave_size;
    DecodedCode decoded = {0};
    bool ok = (!function_is_kernel(function) || read_wave_size(&out->wave_size, object, function, err)) &&
              decode_code(&decoded, compiler, &object->target, function->code, err) &&
              fill_lines(out, disassembler, function, &decoded, err);
    decoded_code_free(&decoded);
    if (ok) {
        add_labels(out);
        name_targets(out);
    }
    return ok && arena_check(&out->arena, err);
}

void disassembly_free(Disassembly *disassembly) {
    arena_free(&disassembly->arena);
    *disassembly = (Disassembly){0};
}
