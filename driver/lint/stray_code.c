#include "lint/stray_code.h"

#include "format/object/elf_file.h"
#include "isa/integer_math.h"

static size_t measure_gap(const uint8_t *from, const uint8_t *to) {
    static const uint32_t nop = 0xbf800000, code_end = 0xbf9f0000;
    size_t bytes = 0;
    for (; to - from >= (ptrdiff_t)sizeof nop; from += sizeof nop)
        if (load_u32(from) != 0 && load_u32(from) != nop && load_u32(from) != code_end)
            bytes += sizeof nop;
    return bytes;
}

// A v2 kernel has its descriptor before its code.
static size_t measure_section(Bytes content, size_t index, const CodeObject *object,
                              const FunctionList *functions) {
    const uint8_t *covered = content.data;
    size_t bytes = 0;
    for (size_t i = 0; i < functions->count; i++) {
        const Function *function = &functions->items[i];
        if (function->section != index || function->code.size == 0)
            continue;
        bytes += measure_gap(covered, object->version < 3 && function_is_kernel(function)
                                          ? function->descriptor.data
                                          : function->code.data);
        covered = GREATER(covered, function->code.data + function->code.size);
    }
    return bytes + measure_gap(covered, content.data + content.size);
}

bool stray_code_measure(size_t *bytes, const CodeObject *object, const FunctionList *functions, Error *err) {
    ElfFile file;
    if (!elf_file_open(&file, object->bytes, err))
        return false;
    for (size_t i = 0; i < file.sections.count; i++)
        if (file.sections.items[i].header.sh_flags & SHF_EXECINSTR && file.sections.items[i].content.size > 0)
            *bytes += measure_section(file.sections.items[i].content, i, object, functions);
    elf_file_close(&file);
    return true;
}
