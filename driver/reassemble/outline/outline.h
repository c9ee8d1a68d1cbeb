// A code object as its assembly source would state it: sections, symbols and notes, and references in
// place of all the numbers that depend on where things lie. Two links of the same code have equal outlines.
#pragma once

#include "format/object/code_object.h"
#include "format/object/elf_file.h"
#include "isa/decoded.h"

// For an index or an offset that there is none of.
#define NOWHERE SIZE_MAX

// Stands in each 32-bit field that a reference fills, and in the text of its instruction. It is no inline
// constant. Fields of other sizes hold zero.
#define BLANK_WORD 0x7ab1e5c3U
#define BLANK_TEXT "0x7ab1e5c3"

#define S_NOP_WORD 0xbf800000U
#define S_CODE_END_WORD 0xbf9f0000U

enum { WORD_SIZE = 4, DESCRIPTOR_SIZE = 64, DESCRIPTOR_ENTRY_AT = 16, SHN_AMDGPU_LDS = 0xff00 };

typedef enum {
    FORM_ABSOLUTE, // the address
    FORM_RELATIVE, // its distance, by a relocation
    FORM_GOT,      // the distance of a slot that holds it
    FORM_AHEAD,    // its distance within the section, which the assembler works out
    FORM_BEHIND,   // the same, negated
    FORM_BRANCH,   // its distance in words
} ReferenceForm;

typedef struct {
    uint32_t relocation; // R_AMDGPU_*, or 0
    ReferenceForm form;
    unsigned size;
    unsigned shift;        // 32 for the upper half of a value
    const char *specifier; // follows the name
} ReferenceKind;

// Both are NULL when there is no such kind.
const ReferenceKind *reference_kind(ReferenceForm form, unsigned size, unsigned shift);
const ReferenceKind *reference_kind_of_relocation(uint32_t type);

// A symbol that is bound by name, or else a place in a section.
typedef struct {
    size_t symbol, section; // one of them is NOWHERE
    int64_t offset;         // may lead out of the section
} Destination;

typedef struct {
    uint64_t address; // of the field; like every address of a part, from the start of its section
    const ReferenceKind *kind;
    Destination to;
    size_t getpc; // a distance counts from the end of this s_getpc; with NOWHERE, from the field
    int64_t bias; // is added to the value
} Reference;

typedef VECTOR(Reference) ReferenceList;

typedef struct {
    uint64_t address;
    uint32_t size;
    const char *text; // in wave32; NULL for bytes that are no instruction
    bool as_numbers;  // the assembler does not give these bytes for the text
    bool is_fixed;    // it depends on its own address in a way that no reference describes
} Instruction;

typedef struct {
    const char *name;
    const char *group; // the COMDAT signature, or NULL
    uint32_t type;
    uint64_t flags, alignment, entry_size, size;
    uint64_t start;                   // its address in a linked object
    uint8_t *bytes;                   // with blanks for the references; NULL when it is all zeros
    bool name_repeats;                // an earlier section has the same
    ReferenceList references;         // in order
    VECTOR(Instruction) instructions; // in order; data and padding lie between them
} Section;

typedef struct {
    const char *name; // unique, and fit for assembly: a local one may differ from the file's
    size_t section;   // NOWHERE unless it is defined in one
    ElfSymbol elf;    // with the value as an offset in that section
} Symbol;

typedef struct {
    size_t symbol, entry; // the symbols of the descriptor and of the code; the latter may be NOWHERE
    bool as_directive;    // .amdhsa_kernel gives its bytes
} KernelDescriptor;

typedef struct {
    ElfNote elf;
    bool as_directive; // .amdgpu_metadata gives its bytes
} Note;

// It points into the object.
typedef struct {
    Arena arena;
    CodeObject object;
    uint32_t header_flags;
    const char *build_id;     // its style, as the linker names it, or NULL
    VECTOR(Section) sections; // code first
    VECTOR(Symbol) symbols;   // by section and offset
    VECTOR(KernelDescriptor) descriptors;
    VECTOR(Note) notes;   // of .note
    size_t fixed_count;   // of instructions that are `is_fixed`
    size_t unknown_count; // and of those with no text
    bool wave64;          // on a processor that has wave32, all kernels ask for 64
} Outline;

bool outline_check_version(const CodeObject *object, Error *err);
// Fills a zeroed outline, which the caller frees after a failure too. Debug information is left out.
bool outline_read(Outline *outline, const CodeObject *object, const Decoder *decoder, Error *err);
void outline_free(Outline *outline);

// An error that names the first difference, unless `rebuilt` means what `original` does.
bool outline_check_same(const Outline *original, const Outline *rebuilt, Error *err);

// As .section spells it, or NULL.
const char *section_type_name(uint32_t type);

typedef struct {
    size_t first, end;
} SymbolRange;

// The number of symbols in earlier sections, and in this one at or before the offset.
size_t outline_symbols_up_to(const Outline *outline, size_t section, uint64_t offset);
SymbolRange outline_symbols_in(const Outline *outline, size_t section);
SymbolRange outline_symbols_at(const Outline *outline, size_t section, uint64_t offset);

// The first whose field starts in the range, or NULL.
Reference *section_reference_in(const Section *section, uint64_t offset, uint64_t size);
const uint8_t *descriptor_bytes(const Outline *outline, const KernelDescriptor *descriptor);
const Reference *descriptor_entry(const Outline *outline, const KernelDescriptor *descriptor);
// Whether its only reference is that to its code.
bool descriptor_stands_alone(const Outline *outline, const KernelDescriptor *descriptor);
bool descriptor_is_wave32(const uint8_t *bytes);

static inline bool section_is_code(const Section *section) {
    return (section->flags & SHF_EXECINSTR) && section->bytes;
}

// Whether the loader cannot put another definition in its place.
static inline bool symbol_binds_here(const Symbol *symbol) {
    return symbol->elf.binding == STB_LOCAL || symbol->elf.visibility != STV_DEFAULT;
}

static inline bool symbol_ends_in_section(const Outline *outline, const Symbol *symbol) {
    return symbol->section != NOWHERE &&
           symbol->elf.size <= outline->sections.items[symbol->section].size - symbol->elf.value;
}
