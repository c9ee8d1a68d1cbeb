// Shared by the steps of outline_read.
#pragma once

#include "reassemble/outline/outline.h"

// A pointer that the loader writes into the GOT.
typedef struct {
    uint64_t address;
    Destination to;
} GotSlot;

typedef struct {
    Outline *outline;
    ElfFile file;
    size_t *section_of;      // the outline's index, or NOWHERE, by the file's
    const ElfSection *table; // of the symbols that relocations name; may be NULL
    ElfSymbolList table_symbols;
    size_t *symbol_of; // the outline's index, or NOWHERE, by that table's
    const ElfSection *got;
    VECTOR(GotSlot) slots; // in order
    Error *err;
} Reader;

// In this order.
bool read_sections(Reader *reader);
bool read_symbols(Reader *reader);
bool read_relocations(Reader *reader);
bool read_descriptors(Reader *reader);
bool read_code(Reader *reader, const Decoder *decoder);

// If that instruction reads the program counter, lists the references of those that add to it, or anchors the
// ones that relocations gave.
bool follow_getpc(ReferenceList *found, Reader *reader, size_t section, size_t instruction);

// Whether quotes are enough to make every assembler read the name as it is.
bool name_can_be_written(const char *name);
// The outline's index for one of the file, which need not be valid, or NOWHERE.
size_t reader_section(const Reader *reader, size_t file_index);
// In a linked object: the section that holds an address, or that is close to it. False when none is.
bool find_destination(Destination *to, const Outline *outline, uint64_t address);

// Blanks the field. The references are out of order until sort_references, which also refuses overlaps.
bool add_reference(Section *section, Reference reference, Error *err);
bool sort_references(Section *section, Error *err);
// Adds each, and sorts.
bool add_references(Section *section, const ReferenceList *references, Error *err);
// Puts the blank in place of an instruction's last operand.
void blank_last_operand(Instruction *instruction, Arena *arena, const char *blank);
