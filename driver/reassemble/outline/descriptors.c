// Kernel descriptors, and the reference from each to its code.

#include "reassemble/outline/reader.h"

#include "base/text.h"
#include "format/object/descriptor.h"

enum { ENTRY_SIZE = 8, PROPERTIES_AT = 56 };

const uint8_t *descriptor_bytes(const Outline *outline, const KernelDescriptor *descriptor) {
    const Symbol *symbol = &outline->symbols.items[descriptor->symbol];
    return outline->sections.items[symbol->section].bytes + symbol->elf.value;
}

static const Reference *reference_in(const Outline *outline, const KernelDescriptor *descriptor,
                                     unsigned start, unsigned end) {
    const Symbol *symbol = &outline->symbols.items[descriptor->symbol];
    return section_reference_in(&outline->sections.items[symbol->section], symbol->elf.value + start,
                                end - start);
}

const Reference *descriptor_entry(const Outline *outline, const KernelDescriptor *descriptor) {
    return reference_in(outline, descriptor, DESCRIPTOR_ENTRY_AT, DESCRIPTOR_ENTRY_AT + 1);
}

bool descriptor_stands_alone(const Outline *outline, const KernelDescriptor *descriptor) {
    return !reference_in(outline, descriptor, 0, DESCRIPTOR_ENTRY_AT) &&
           !reference_in(outline, descriptor, DESCRIPTOR_ENTRY_AT + ENTRY_SIZE, DESCRIPTOR_SIZE);
}

bool descriptor_is_wave32(const uint8_t *bytes) {
    return load_u16(bytes + PROPERTIES_AT) & PROPERTY_WAVE32;
}

static bool is_descriptor(const Outline *outline, const Symbol *symbol) {
    if (symbol->section == NOWHERE || !text_ends_with(symbol->elf.name, ".kd") ||
        (symbol->elf.size != DESCRIPTOR_SIZE && symbol->elf.size != 0))
        return false;
    const Section *section = &outline->sections.items[symbol->section];
    return section->bytes && section->size - symbol->elf.value >= DESCRIPTOR_SIZE;
}

// Another name for the last one, or one that overlaps it, is an ordinary symbol.
static bool follows_the_last(const Outline *outline, const Symbol *symbol) {
    if (outline->descriptors.count == 0)
        return true;
    const Symbol *last =
        &outline->symbols.items[outline->descriptors.items[outline->descriptors.count - 1].symbol];
    return last->section != symbol->section || symbol->elf.value - last->elf.value >= DESCRIPTOR_SIZE;
}

static bool is_kernel_of(const Symbol *kernel, const Symbol *descriptor) {
    const char *rest = text_after(descriptor->name, kernel->name);
    return rest && text_equal(rest, ".kd");
}

static size_t find_entry_symbol(const Outline *outline, const Symbol *descriptor, Destination to) {
    if (to.symbol != NOWHERE)
        return to.offset == 0 && is_kernel_of(&outline->symbols.items[to.symbol], descriptor) ? to.symbol
                                                                                              : NOWHERE;
    SymbolRange range = outline_symbols_at(outline, to.section, (uint64_t)to.offset);
    for (size_t i = range.first; i < range.end; i++)
        if (is_kernel_of(&outline->symbols.items[i], descriptor))
            return i;
    return NOWHERE;
}

// The distance is a plain number once it is linked, and when both ends are in one section.
static bool find_entry(Reference *entry, const Outline *outline, const Symbol *symbol, Error *err) {
    const Section *section = &outline->sections.items[symbol->section];
    uint64_t address = section->start + symbol->elf.value + load_u64(section->bytes + entry->address);
    entry->to = (Destination){NOWHERE, symbol->section, (int64_t)address};
    bool found = !outline->object.linked || find_destination(&entry->to, outline, address);
    return (found && section_is_code(&outline->sections.items[entry->to.section])) ||
           error_set(err, "damaged code object: the descriptor '%s' leads to no code", symbol->name);
}

// Adds to `found` the references that no relocation gave.
static bool add_descriptor(Outline *outline, ReferenceList *found, size_t index, Error *err) {
    const Symbol *symbol = &outline->symbols.items[index];
    Reference entry = {.address = symbol->elf.value + DESCRIPTOR_ENTRY_AT,
                       .kind = reference_kind(FORM_RELATIVE, ENTRY_SIZE, 0),
                       .getpc = NOWHERE,
                       .bias = DESCRIPTOR_ENTRY_AT};
    Reference *given = section_reference_in(&outline->sections.items[symbol->section], entry.address, 1);
    if (given && given->kind == entry.kind) {
        given->to.offset = (int64_t)((uint64_t)given->to.offset - DESCRIPTOR_ENTRY_AT);
        given->bias = DESCRIPTOR_ENTRY_AT;
        entry = *given;
    } else if (!find_entry(&entry, outline, symbol, err)) {
        return false;
    } else if (!VECTOR_PUSH(found, entry)) {
        return error_no_memory(err);
    }
    KernelDescriptor descriptor = {index, find_entry_symbol(outline, symbol, entry.to), false};
    return VECTOR_PUSH(&outline->descriptors, descriptor) || error_no_memory(err);
}

static bool read_section(Outline *outline, size_t section, Error *err) {
    SymbolRange range = outline_symbols_in(outline, section);
    ReferenceList found = {0};
    bool ok = true;
    for (size_t i = range.first; ok && i < range.end; i++)
        if (is_descriptor(outline, &outline->symbols.items[i]) &&
            follows_the_last(outline, &outline->symbols.items[i]))
            ok = add_descriptor(outline, &found, i, err);
    ok = ok && add_references(&outline->sections.items[section], &found, err);
    VECTOR_FREE(&found);
    return ok;
}

bool read_descriptors(Reader *reader) {
    Outline *outline = reader->outline;
    for (size_t i = 0; i < outline->sections.count; i++)
        if (!read_section(outline, i, reader->err))
            return false;
    const Processor *processor = outline->object.target.processor;
    outline->wave64 = processor && (processor->flags & PROCESSOR_WAVE32) && outline->descriptors.count > 0;
    for (size_t i = 0; i < outline->descriptors.count; i++)
        outline->wave64 &= !descriptor_is_wave32(descriptor_bytes(outline, &outline->descriptors.items[i]));
    return true;
}
