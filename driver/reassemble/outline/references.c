// The kinds of references, and a section's list of them.

#include "reassemble/outline/reader.h"

#include <inttypes.h>

// Of several with one form and size, the first is what a linked object's code is written with.
static const ReferenceKind kinds[] = {
    {1, FORM_ABSOLUTE, 4, 0, "@abs32@lo"},
    {2, FORM_ABSOLUTE, 4, 32, "@abs32@hi"},
    {3, FORM_ABSOLUTE, 8, 0, ""},
    {6, FORM_ABSOLUTE, 4, 0, ""},
    {10, FORM_RELATIVE, 4, 0, "@rel32@lo"},
    {11, FORM_RELATIVE, 4, 32, "@rel32@hi"},
    {5, FORM_RELATIVE, 8, 0, "@rel64"},
    {4, FORM_RELATIVE, 4, 0, "-."},
    {8, FORM_GOT, 4, 0, "@gotpcrel32@lo"},
    {9, FORM_GOT, 4, 32, "@gotpcrel32@hi"},
    {7, FORM_GOT, 4, 0, "@gotpcrel"},
    {14, FORM_BRANCH, 2, 0, ""},
    {0, FORM_AHEAD, 4, 0, ""},
    {0, FORM_AHEAD, 4, 32, ""},
    {0, FORM_BEHIND, 4, 0, ""},
    {0, FORM_BEHIND, 4, 32, ""},
};

const ReferenceKind *reference_kind(ReferenceForm form, unsigned size, unsigned shift) {
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (kinds[i].form == form && kinds[i].size == size && kinds[i].shift == shift)
            return &kinds[i];
    return NULL;
}

const ReferenceKind *reference_kind_of_relocation(uint32_t type) {
    for (size_t i = 0; type != 0 && i < COUNT_OF(kinds); i++)
        if (kinds[i].relocation == type)
            return &kinds[i];
    return NULL;
}

bool add_reference(Section *section, Reference reference, Error *err) {
    size_t size = reference.kind->size;
    if (!section->bytes || reference.address > section->size || size > section->size - reference.address)
        return error_set(err, "damaged code object: a relocation at 0x%" PRIx64 " lies outside section '%s'",
                         section->start + reference.address, section->name);
    const uint64_t blank = size == WORD_SIZE ? BLANK_WORD : 0;
    memcpy(section->bytes + reference.address, &blank, size);
    return VECTOR_PUSH(&section->references, reference) || error_no_memory(err);
}

static int compare_addresses(const void *left, const void *right) {
    uint64_t a = ((const Reference *)left)->address, b = ((const Reference *)right)->address;
    return (a > b) - (a < b);
}

bool sort_references(Section *section, Error *err) {
    Reference *references = section->references.items;
    if (section->references.count > 0)
        qsort(references, section->references.count, sizeof *references, compare_addresses);
    for (size_t i = 1; i < section->references.count; i++)
        if (references[i - 1].address + references[i - 1].kind->size > references[i].address)
            return error_set(err, "damaged code object: two relocations fill 0x%" PRIx64 " in section '%s'",
                             section->start + references[i].address, section->name);
    return true;
}

bool add_references(Section *section, const ReferenceList *references, Error *err) {
    for (size_t i = 0; i < references->count; i++)
        if (!add_reference(section, references->items[i], err))
            return false;
    return sort_references(section, err);
}

Reference *section_reference_in(const Section *section, uint64_t offset, uint64_t size) {
    size_t first = offset > 0 ? VECTOR_COUNT_UP_TO(&section->references, offset - 1) : 0;
    return first < section->references.count && section->references.items[first].address - offset < size
               ? &section->references.items[first]
               : NULL;
}

void blank_last_operand(Instruction *instruction, Arena *arena, const char *blank) {
    const char *last = strrchr(instruction->text, ' ');
    if (last)
        instruction->text =
            arena_printf(arena, "%.*s %s", (int)(last - instruction->text), instruction->text, blank);
}
