// Decoding the sections of code, and the references of branches.

#include "reassemble/outline/reader.h"

#include "disasm/disassembly.h"

// What a linker or .p2align leaves before the next symbol, and the run that ends a section.
static bool is_padding(const Section *section, uint64_t start, uint64_t end) {
    for (uint64_t at = start; at < end; at += WORD_SIZE) {
        uint32_t word = 0;
        memcpy(&word, section->bytes + at, end - at < WORD_SIZE ? end - at : WORD_SIZE);
        if (word != 0 && word != S_NOP_WORD && word != S_CODE_END_WORD)
            return false;
    }
    return true;
}

// Some releases refuse operands that others wrote. The second word must not pass for an instruction then.
static bool completes_unknown_vop3(const Outline *outline, const Section *section, const Instruction *next) {
    enum { ENCODING_SHIFT = 26, GFX8_VOP3 = 0x34, GFX10_VOP3 = 0x35 };
    const Processor *processor = outline->object.target.processor;
    const Instruction *last = &section->instructions.items[section->instructions.count - 1];
    return !last->text && last->size == WORD_SIZE && next->size == WORD_SIZE &&
           load_u32(section->bytes + last->address) >> ENCODING_SHIFT ==
               (processor && processor->major < 10 ? GFX8_VOP3 : GFX10_VOP3);
}

static bool decode_range(Reader *reader, const Decoder *decoder, Section *section, uint64_t start,
                         uint64_t end) {
    Outline *outline = reader->outline;
    DecodedCode decoded = {0};
    bool ok = decoder->decode(&decoded, decoder->context, &outline->object.target,
                              (Bytes){section->bytes + start, end - start}, reader->err);
    for (size_t i = 0; ok && i < decoded.instructions.count; i++) {
        const DecodedInstruction *from = &decoded.instructions.items[i];
        Instruction instruction = {.address = start + from->offset,
                                   .size = from->size,
                                   .text = from->text ? arena_text(&outline->arena, from->text) : NULL};
        if (i > 0 && completes_unknown_vop3(outline, section, &instruction))
            section->instructions.items[section->instructions.count - 1].size += WORD_SIZE;
        else
            ok = VECTOR_PUSH(&section->instructions, instruction) || error_no_memory(reader->err);
    }
    decoded_code_free(&decoded);
    return ok;
}

// Code with no size runs on into the padding. An s_nop may be meant, and stays.
static void drop_padding(Section *section, uint64_t start) {
    for (; section->instructions.count > 0; section->instructions.count--) {
        const Instruction *last = &section->instructions.items[section->instructions.count - 1];
        if (last->address < start || last->size != WORD_SIZE)
            return;
        uint32_t word = load_u32(section->bytes + last->address);
        if (word != 0 && word != S_CODE_END_WORD)
            return;
    }
}

// Decoding starts afresh at each symbol and after each sized one. Variables among the code stay data.
static bool decode_section(Reader *reader, const Decoder *decoder, size_t index) {
    const Outline *outline = reader->outline;
    Section *section = &outline->sections.items[index];
    SymbolRange symbols = outline_symbols_in(outline, index);
    uint64_t code_end = 0, data_end = 0;
    for (uint64_t at = 0, end; at < section->size; at = end) {
        for (; symbols.first < symbols.end && outline->symbols.items[symbols.first].elf.value <= at;
             symbols.first++) {
            const ElfSymbol *symbol = &outline->symbols.items[symbols.first].elf;
            uint64_t *reach = symbol->type == STT_OBJECT ? &data_end : &code_end;
            if (symbol->size <= section->size - at && at + symbol->size > *reach)
                *reach = at + symbol->size;
        }
        end = symbols.first < symbols.end ? outline->symbols.items[symbols.first].elf.value : section->size;
        uint64_t reach = at < data_end ? data_end : code_end;
        end = at < reach && reach < end ? reach : end;
        if (at >= data_end && (at < code_end || !is_padding(section, at, end)) &&
            !decode_range(reader, decoder, section, at, end))
            return false;
        if (at >= code_end)
            drop_padding(section, at);
    }
    return true;
}

static bool follow_branch(ReferenceList *found, Reader *reader, size_t index, Instruction *branch) {
    const Section *section = &reader->outline->sections.items[index];
    if (!section_reference_in(section, branch->address, branch->size)) {
        int64_t words = (int16_t)load_u16(section->bytes + branch->address);
        Reference reference = {.address = branch->address,
                               .kind = reference_kind(FORM_BRANCH, sizeof(int16_t), 0),
                               .to = {NOWHERE, index, (int64_t)branch->address + (words + 1) * WORD_SIZE},
                               .getpc = NOWHERE};
        branch->is_fixed = (uint64_t)reference.to.offset > section->size;
        if (branch->is_fixed)
            return true;
        if (!VECTOR_PUSH(found, reference))
            return error_no_memory(reader->err);
    }
    blank_last_operand(branch, &reader->outline->arena, "0");
    return true;
}

static bool find_references(Reader *reader, size_t index) {
    Section *section = &reader->outline->sections.items[index];
    ReferenceList found = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < section->instructions.count; i++) {
        Instruction *instruction = &section->instructions.items[i];
        if (instruction->text && instruction_is_branch(instruction->text, instruction->size))
            ok = follow_branch(&found, reader, index, instruction);
        else if (instruction->text)
            ok = follow_getpc(&found, reader, index, i);
        reader->outline->fixed_count += instruction->is_fixed;
        reader->outline->unknown_count += !instruction->text;
    }
    ok = ok && add_references(section, &found, reader->err);
    VECTOR_FREE(&found);
    return ok;
}

bool read_code(Reader *reader, const Decoder *decoder) {
    for (size_t i = 0; i < reader->outline->sections.count; i++)
        if (section_is_code(&reader->outline->sections.items[i]) &&
            !(decode_section(reader, decoder, i) && find_references(reader, i)))
            return false;
    return true;
}
