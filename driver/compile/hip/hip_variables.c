#include "compile/hip/hip_variables.h"

#include <fnmatch.h>

#include "base/text.h"
#include "format/object/elf_file.h"

// The object keeps no other sign of a variable that was static than its mangled name.
static bool was_static(const char *name) {
    return fnmatch("_Z*L[1-9]*", name, 0) == 0 || strstr(name, "_GLOBAL__N_");
}

// The x, y and z of threadIdx and its kin in ROCm 5's headers, which only kernels use.
static bool is_coordinate(const char *name) {
    return text_starts_with(name, "_ZN17__HIP_Coordinates");
}

static bool is_emitted_on_demand(const ElfSymbol *symbol) {
    bool is_exported = symbol->type == STT_OBJECT && symbol->section != SHN_UNDEF &&
                       symbol->binding != STB_LOCAL && symbol->visibility != STV_HIDDEN;
    bool is_variable = !text_ends_with(symbol->name, ".kd") && !text_ends_with(symbol->name, ".managed");
    return is_exported && is_variable && !is_coordinate(symbol->name) &&
           (symbol->binding == STB_WEAK || was_static(symbol->name));
}

bool hip_variables_may_change_places(Bytes object) {
    ElfFile file;
    Error ignored; // the link reports it
    if (!elf_file_open(&file, object, &ignored))
        return false;
    ElfSymbolList symbols = {0};
    const ElfSection *table = elf_file_section_of_type(&file, SHT_SYMTAB);
    size_t count = 0;
    if (table && elf_file_symbols(&symbols, &file, table, &ignored))
        for (size_t i = 0; i < symbols.count; i++)
            count += is_emitted_on_demand(&symbols.items[i]);
    VECTOR_FREE(&symbols);
    elf_file_close(&file);
    return count > 1;
}
