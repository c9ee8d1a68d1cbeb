// Turning a linked code object into its picture in memory, for a device whose runtime does not.
#pragma once

#include "format/object/code_object.h"
#include "format/object/elf_file.h"

// Code object v2 marks its kernels so.
enum { STT_AMDGPU_HSA_KERNEL = 10 };

typedef struct {
    ElfFile file;
    uint64_t size;         // from address 0 to the end of the last segment
    ElfSymbolList symbols; // the global ones that lie inside that size, sorted by name
} CodeLayout;

// Borrows the object's bytes. Close the layout after a failure too.
bool code_layout_open(CodeLayout *layout, const CodeObject *object, Error *err);
void code_layout_close(CodeLayout *layout);

// Copies the segments into layout->size zeroed bytes, which kernels will see at `bias`, and relocates them.
bool code_layout_fill(uint8_t *memory, CodeLayout *layout, uint64_t bias, Error *err);
// NULL when there is none.
const ElfSymbol *code_layout_find(const CodeLayout *layout, const char *name);

static inline bool segment_is_loaded(const Elf64_Phdr *segment) {
    return segment->p_type == PT_LOAD && segment->p_memsz > 0;
}
