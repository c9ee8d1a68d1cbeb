// One section, from its first byte to its last.

#include "reassemble/source/writer.h"

#include "base/text.h"
#include "disasm/disassembly.h"
#include "isa/wave64.h"

#include <inttypes.h>

// Each list is walked once.
typedef struct {
    Writer *writer;
    size_t index;
    const Section *section;
    uint64_t at;
    size_t mark, instruction;
    SymbolRange symbols;
    Buffer text, expression; // to work in
} Walk;

void source_add_instruction(Buffer *out, const Outline *outline, const Instruction *instruction) {
    if (outline->wave64)
        wave64_add_instruction(out, instruction->text, outline->object.target.processor->major);
    else
        buffer_add_text(out, instruction->text);
}

static const Mark *next_mark(const Walk *walk) {
    const MarkList *marks = &walk->writer->marks[walk->index];
    return walk->mark < marks->count ? &marks->items[walk->mark] : NULL;
}

static const Instruction *next_instruction(Walk *walk) {
    const Instruction *instructions = walk->section->instructions.items;
    while (walk->instruction < walk->section->instructions.count &&
           instructions[walk->instruction].address < walk->at)
        walk->instruction++;
    return walk->instruction < walk->section->instructions.count ? &instructions[walk->instruction] : NULL;
}

// Those that lie in the next `size` bytes, but for an s_getpc's label unless `all`.
static void write_marks(Walk *walk, uint64_t size, bool all) {
    for (const Mark *mark; (mark = next_mark(walk)) && mark->address < walk->at + size; walk->mark++) {
        if (mark->kind == MARK_GETPC && !all)
            return;
        write_mark(walk->writer, walk->index, mark, mark->address - walk->at);
    }
}

static Bytes bytes_ahead(const Walk *walk, uint64_t size) {
    return (Bytes){walk->section->bytes + walk->at, size};
}

// The writers of each kind of content return how many bytes they wrote, or 0 when something else is next.

// Padding that an alignment makes again is left to it, so that it shrinks as the code before it grows.
static uint64_t write_padding(Walk *walk) {
    const Mark *mark = next_mark(walk);
    if (!section_is_code(walk->section) || !mark || mark->kind != MARK_ALIGN ||
        align_up(walk->at, mark->value) != mark->address)
        return 0;
    Bytes padding = bytes_ahead(walk, mark->address - walk->at);
    const Instruction *instruction = next_instruction(walk);
    if (!repeats_word(padding) || section_reference_in(walk->section, walk->at, padding.size) ||
        (instruction && instruction->address < mark->address && load_u32(padding.data) != S_NOP_WORD))
        return 0;
    buffer_printf(walk->writer->out, "\t.p2alignl %d, 0x%08" PRIx32 "\n", __builtin_ctzll(mark->value),
                  load_u32(padding.data));
    walk->mark++;
    return padding.size;
}

static const KernelDescriptor *descriptor_here(Walk *walk) {
    const Outline *outline = walk->writer->outline;
    for (; walk->symbols.first < walk->symbols.end; walk->symbols.first++) {
        size_t symbol = walk->symbols.first;
        const KernelDescriptor *descriptor = walk->writer->descriptor_of[symbol];
        if (outline->symbols.items[symbol].elf.value > walk->at)
            break;
        if (outline->symbols.items[symbol].elf.value == walk->at && descriptor &&
            descriptor->symbol == symbol)
            return descriptor;
    }
    return NULL;
}

static uint64_t write_descriptor(Walk *walk) {
    const Outline *outline = walk->writer->outline;
    const KernelDescriptor *descriptor = descriptor_here(walk);
    if (!descriptor || !descriptor_stands_alone(outline, descriptor))
        return 0;
    write_marks(walk, DESCRIPTOR_SIZE, true);
    const uint8_t *bytes = descriptor_bytes(outline, descriptor);
    if (descriptor->as_directive) {
        source_add_descriptor_directive(walk->writer->out, &outline->object.target,
                                        outline->symbols.items[descriptor->entry].name, bytes);
    } else {
        buffer_truncate(&walk->expression, 0);
        add_expression(&walk->expression, outline, walk->index, descriptor_entry(outline, descriptor), 0);
        write_descriptor_fields(walk->writer->out, &outline->object.target, buffer_text(&walk->expression),
                                bytes);
    }
    return DESCRIPTOR_SIZE;
}

// Puts the reference in place of the blank. False when it cannot be an operand.
static bool fill_blank(Walk *walk, const Instruction *instruction, const Reference *reference) {
    const ReferenceKind *kind = reference->kind;
    uint64_t ahead = reference->address - instruction->address;
    buffer_truncate(&walk->expression, 0);
    add_expression(&walk->expression, walk->writer->outline, walk->index, reference, (unsigned)ahead);
    if (kind->form == FORM_BRANCH) {
        if (ahead != 0 || !instruction_is_branch(instruction->text, instruction->size))
            return false;
        buffer_truncate(&walk->text, walk->text.size - strlen("0"));
        buffer_add_text(&walk->text, buffer_text(&walk->expression));
        return true;
    }
    // Assemblers do not agree on what a bare name means in an operand.
    if (kind->size != WORD_SIZE || ahead + WORD_SIZE != instruction->size ||
        (kind->relocation && *kind->specifier != '@') || !strstr(instruction->text, BLANK_TEXT))
        return false;
    buffer_replace_all(&walk->text, BLANK_TEXT, buffer_text(&walk->expression));
    return true;
}

static void write_remark(Buffer *out, const Instruction *instruction) {
    if (instruction->is_fixed)
        buffer_add_text(out, " ; FIXED: does not follow an edit");
    else if (!instruction->text)
        buffer_add_text(out, " ; UNKNOWN: no instruction to this toolchain");
    buffer_add_char(out, '\n');
}

static uint64_t write_instruction(Walk *walk) {
    Buffer *out = walk->writer->out;
    const Instruction *instruction = next_instruction(walk);
    if (!instruction || instruction->address != walk->at)
        return 0;
    buffer_truncate(&walk->text, 0);
    if (instruction->text)
        source_add_instruction(&walk->text, walk->writer->outline, instruction);
    bool as_text = instruction->text && !instruction->as_numbers;
    const Reference *reference = section_reference_in(walk->section, walk->at, instruction->size);
    if (reference && !(instruction->text && fill_blank(walk, instruction, reference) && as_text)) {
        buffer_add_text(out, "\t; ");
        add_comment_text(out, buffer_text(&walk->text));
        buffer_add_char(out, '\n');
        return 0; // as data, with the field on a line of its own
    }
    write_marks(walk, instruction->size, true);
    buffer_add_char(out, '\t');
    if (!as_text) {
        add_numbers(out, bytes_ahead(walk, instruction->size));
        buffer_add_text(out, instruction->text ? " ; " : "");
    }
    buffer_add_bytes(out, buffer_bytes(&walk->text));
    write_remark(out, instruction);
    return instruction->size;
}

static uint64_t write_reference(Walk *walk) {
    const Reference *reference = section_reference_in(walk->section, walk->at, 1);
    if (!reference)
        return 0;
    write_marks(walk, reference->kind->size, true);
    write_field(walk->writer, walk->index, reference);
    return reference->kind->size;
}

static uint64_t write_plain_data(Walk *walk) {
    write_marks(walk, 1, true);
    const Section *section = walk->section;
    const Mark *mark = next_mark(walk);
    uint64_t end = mark ? mark->address : section->size;
    const Reference *reference = section_reference_in(section, walk->at, end - walk->at);
    end = reference ? reference->address : end;
    size_t instruction = VECTOR_COUNT_UP_TO(&section->instructions, walk->at);
    if (instruction < section->instructions.count && section->instructions.items[instruction].address < end)
        end = section->instructions.items[instruction].address;
    // A descriptor that is written as a directive has no mark.
    size_t symbol = outline_symbols_up_to(walk->writer->outline, walk->index, walk->at);
    if (symbol < walk->symbols.end && walk->writer->outline->symbols.items[symbol].elf.value < end)
        end = walk->writer->outline->symbols.items[symbol].elf.value;
    if (section->bytes)
        write_data(walk->writer->out, bytes_ahead(walk, end - walk->at));
    else
        buffer_printf(walk->writer->out, "\t.zero %" PRIu64 "\n", end - walk->at);
    return end - walk->at;
}

static void write_heading(Buffer *out, const Section *section, size_t index) {
    static const struct {
        uint64_t flag;
        char letter;
    } letters[] = {{SHF_ALLOC, 'a'}, {SHF_WRITE, 'w'},   {SHF_EXECINSTR, 'x'},
                   {SHF_MERGE, 'M'}, {SHF_STRINGS, 'S'}, {SHF_GNU_RETAIN, 'R'}};
    buffer_add_text(out, "\n\t.section ");
    add_name(out, section->name);
    buffer_add_text(out, ",\"");
    for (size_t i = 0; i < COUNT_OF(letters); i++)
        if (section->flags & letters[i].flag)
            buffer_add_char(out, letters[i].letter);
    buffer_printf(out, "%s\",@%s", section->group ? "G" : "", section_type_name(section->type));
    if (section->flags & SHF_MERGE)
        buffer_printf(out, ",%" PRIu64, section->entry_size);
    if (section->group) {
        buffer_add_char(out, ',');
        add_name(out, section->group);
        buffer_add_text(out, ",comdat");
    }
    if (section->name_repeats)
        buffer_printf(out, ",unique,%zu", index);
    buffer_printf(out, "\n\t.p2align %d\n", __builtin_ctzll(section->alignment));
}

void write_section(Writer *writer, size_t index) {
    static uint64_t (*const writers[])(Walk *) = {write_padding, write_descriptor, write_instruction,
                                                  write_reference, write_plain_data};
    Walk walk = {.writer = writer,
                 .index = index,
                 .section = &writer->outline->sections.items[index],
                 .symbols = outline_symbols_in(writer->outline, index)};
    write_heading(writer->out, walk.section, index);
    while (walk.at < walk.section->size) {
        write_marks(&walk, 1, false);
        uint64_t written = 0;
        for (size_t i = 0; written == 0 && i < COUNT_OF(writers); i++)
            written = writers[i](&walk);
        walk.at += written;
    }
    write_marks(&walk, 1, true);
    writer->out->failed |= walk.text.failed || walk.expression.failed;
    buffer_free(&walk.text);
    buffer_free(&walk.expression);
}
