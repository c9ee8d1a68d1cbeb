#include "format/object/descriptor.h"

#include "base/text.h"
#include "format/object/elf_file.h"

#include <inttypes.h>
#include <libelf.h>

// The offsets that both layouts share, and those that only the descriptor of v3 and later has.
enum { ENTRY_AT = 16, RSRC3_AT = 44, RSRC1_AT = 48, RSRC2_AT = 52, PROPERTIES_AT = 56, PRELOAD_AT = 58 };
enum { PRELOAD_COUNT_BITS = 7, USER_SGPR_PROPERTIES = 0x7f, V2_DYNAMIC_STACK = 1 << 20 };

typedef struct {
    size_t size, lds_at, scratch_at, kernarg_at;
} Layout;

static const Layout v2_layout = {256, 64, 60, 72};
static const Layout v3_layout = {64, 0, 4, 8};

// Bits 7 to 9 ask for SGPRs that no runtime has ever filled.
static uint16_t v2_properties(uint32_t bits) {
    return (uint16_t)((bits & (USER_SGPR_PROPERTIES | PROPERTY_WAVE32)) |
                      (bits & V2_DYNAMIC_STACK ? PROPERTY_DYNAMIC_STACK : 0));
}

bool descriptor_parse(Descriptor *descriptor, Bytes bytes, unsigned version, Error *err) {
    const Layout *layout = version == 2 ? &v2_layout : &v3_layout;
    if (bytes.size < layout->size)
        return error_set(err, "the kernel descriptor is cut short: %zu of %zu bytes", bytes.size,
                         layout->size);
    *descriptor = (Descriptor){
        .lds_size = load_u32(bytes.data + layout->lds_at),
        .scratch_size = load_u32(bytes.data + layout->scratch_at),
        .kernarg_size = load_u32(bytes.data + layout->kernarg_at),
        .entry_offset = (int64_t)load_u64(bytes.data + ENTRY_AT),
        .rsrc1 = load_u32(bytes.data + RSRC1_AT),
        .rsrc2 = load_u32(bytes.data + RSRC2_AT),
    };
    if (version == 2) {
        descriptor->properties = v2_properties(load_u32(bytes.data + PROPERTIES_AT));
        return load_u64(bytes.data + layout->kernarg_at) <= UINT32_MAX ||
               error_set(err, "the kernel descriptor claims more than 4 GB of arguments");
    }
    uint16_t preload = load_u16(bytes.data + PRELOAD_AT);
    descriptor->rsrc3 = load_u32(bytes.data + RSRC3_AT);
    descriptor->properties = load_u16(bytes.data + PROPERTIES_AT);
    descriptor->preload_count = preload & ((1 << PRELOAD_COUNT_BITS) - 1);
    descriptor->preload_offset = preload >> PRELOAD_COUNT_BITS;
    return true;
}

static bool parse_at_symbol(Descriptor *descriptor, const ElfFile *file, const ElfSymbol *symbol,
                            const CodeObject *object, Error *err) {
    if (symbol->section >= file->sections.count)
        return error_set(err, "the symbol '%s' is in section %u, which does not exist", symbol->name,
                         symbol->section);
    const ElfSection *section = &file->sections.items[symbol->section];
    uint64_t at = symbol->value - (object->linked ? section->header.sh_addr : 0);
    Bytes bytes;
    if (!bytes_slice(&bytes, section->content, at, section->content.size - at))
        return error_set(err, "the symbol '%s' lies outside its section at offset 0x%" PRIx64, symbol->name,
                         section->header.sh_offset);
    return descriptor_parse(descriptor, bytes, object->version, err) ||
           error_context(err, "'%s' at offset 0x%" PRIx64, symbol->name, section->header.sh_offset + at);
}

static bool word_at(uint32_t *word, Bytes table, uint64_t index) {
    Bytes bytes;
    if (!bytes_slice(&bytes, table, index * sizeof *word, sizeof *word))
        return false;
    *word = load_u32(bytes.data);
    return true;
}

// A shortcut through .hash, without which reading each of an object's descriptors takes quadratic time.
static bool find_hashed_symbol(ElfSymbol *found, const ElfFile *file, const char *name) {
    const ElfSection *hash = elf_file_section_of_type(file, SHT_HASH);
    const ElfSection *table = elf_file_section_of_type(file, SHT_DYNSYM);
    uint32_t buckets, index;
    if (!hash || !table || table->header.sh_link >= file->sections.count ||
        !word_at(&buckets, hash->content, 0) || buckets == 0 ||
        !word_at(&index, hash->content, 2 + elf_hash(name) % buckets))
        return false;
    Bytes names = file->sections.items[table->header.sh_link].content;
    Bytes wanted = {(const uint8_t *)name, strlen(name) + 1}, entry, text;
    Elf64_Sym symbol;
    // A damaged chain may loop.
    for (size_t steps = table->content.size / sizeof symbol; index != 0 && steps > 0; steps--) {
        if (!bytes_slice(&entry, table->content, index * sizeof symbol, sizeof symbol))
            return false;
        memcpy(&symbol, entry.data, sizeof symbol);
        if (bytes_slice(&text, names, symbol.st_name, wanted.size) && bytes_equal(text, wanted)) {
            *found = (ElfSymbol){.name = name, .value = symbol.st_value, .section = symbol.st_shndx};
            return symbol.st_shndx != SHN_UNDEF;
        }
        if (!word_at(&index, hash->content, 2 + (uint64_t)buckets + index))
            return false;
    }
    return false;
}

static bool find_symbol(ElfSymbol *found, ElfFile *file, const char *name, Error *err) {
    static const uint32_t table_types[] = {SHT_DYNSYM, SHT_SYMTAB};
    if (find_hashed_symbol(found, file, name))
        return true;
    found->name = NULL;
    for (size_t t = 0; !found->name && t < COUNT_OF(table_types); t++) {
        const ElfSection *table = elf_file_section_of_type(file, table_types[t]);
        ElfSymbolList symbols = {0};
        bool ok = !table || elf_file_symbols(&symbols, file, table, err);
        for (size_t i = 0; ok && !found->name && i < symbols.count; i++)
            if (symbols.items[i].section != SHN_UNDEF && text_equal(symbols.items[i].name, name))
                *found = symbols.items[i];
        VECTOR_FREE(&symbols);
        if (!ok)
            return false;
    }
    return found->name || error_set(err, "the code object has no kernel descriptor '%s'", name);
}

bool descriptor_read(Descriptor *descriptor, const CodeObject *object, const char *symbol, Error *err) {
    ElfFile file;
    if (!elf_file_open(&file, object->bytes, err))
        return false;
    ElfSymbol found;
    bool ok =
        find_symbol(&found, &file, symbol, err) && parse_at_symbol(descriptor, &file, &found, object, err);
    elf_file_close(&file);
    return ok;
}
