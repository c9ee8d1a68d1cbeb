// References as expressions, which keep their meaning when code is added or removed anywhere.

#include "reassemble/source/writer.h"

#include <inttypes.h>

// Naming any other would change how the place is bound.
static bool may_name(const Outline *outline, const Symbol *symbol, ReferenceForm form) {
    if (!outline->object.linked)
        return symbol->elf.binding == STB_LOCAL;
    // The assembler replaces a local symbol by its section, whose slot in the GOT would be another.
    return form == FORM_GOT ? symbol->elf.visibility != STV_DEFAULT &&
                                  (symbol->elf.binding != STB_LOCAL || symbol->elf.visibility == STV_HIDDEN)
                            : symbol_binds_here(symbol);
}

// An offset from a symbol stays right only in data.
static size_t find_symbol(const Outline *outline, size_t section, uint64_t offset, ReferenceForm form) {
    size_t count = outline_symbols_up_to(outline, section, offset);
    if (count == 0 || outline->symbols.items[count - 1].section != section)
        return NOWHERE;
    bool must_start_there = form == FORM_GOT || section_is_code(&outline->sections.items[section]);
    SymbolRange nearest = outline_symbols_at(outline, section, outline->symbols.items[count - 1].elf.value);
    for (size_t i = nearest.first; i < nearest.end; i++) {
        const Symbol *symbol = &outline->symbols.items[i];
        uint64_t inside = offset - symbol->elf.value;
        if (may_name(outline, symbol, form) &&
            (inside == 0 || (!must_start_there && inside < symbol->elf.size)))
            return i;
    }
    return NOWHERE;
}

DestinationName name_destination(const Outline *outline, const Reference *reference) {
    Destination to = reference->to;
    if (to.symbol != NOWHERE)
        return (DestinationName){.symbol = to.symbol, .addend = to.offset};
    ReferenceForm form = reference->kind->form;
    uint64_t size = outline->sections.items[to.section].size;
    uint64_t place = to.offset < 0 ? 0 : (uint64_t)to.offset > size ? size : (uint64_t)to.offset;
    bool by_relocation = form == FORM_ABSOLUTE || form == FORM_RELATIVE || form == FORM_GOT;
    size_t symbol = by_relocation ? find_symbol(outline, to.section, place, form) : NOWHERE;
    place = symbol != NOWHERE ? outline->symbols.items[symbol].elf.value : place;
    return (DestinationName){symbol, form == FORM_GOT && outline->object.linked ? MARK_GOT_LABEL : MARK_LABEL,
                             place, to.offset - (int64_t)place};
}

// A label holds the address that the plain listing shows.
void add_label(Buffer *out, const Outline *outline, MarkKind kind, size_t section, uint64_t offset) {
    buffer_add_text(out, kind == MARK_GETPC ? ".Lpc" : kind == MARK_GOT_LABEL ? "got_entry." : ".L");
    if (!outline->object.linked)
        buffer_printf(out, "%zu", section);
    buffer_printf(out, "_%" PRIx64, outline->sections.items[section].start + offset);
}

static void add_addend(Buffer *out, int64_t addend) {
    if (addend != 0)
        buffer_printf(out, "%+" PRId64, addend);
}

static void add_destination(Buffer *out, const Outline *outline, const Reference *reference) {
    DestinationName name = name_destination(outline, reference);
    if (name.symbol != NOWHERE)
        add_name(out, outline->symbols.items[name.symbol].name);
    else
        add_label(out, outline, name.label_kind, reference->to.section, name.label);
    buffer_add_text(out, reference->kind->specifier);
    add_addend(out, name.addend);
}

static void add_distance(Buffer *out, const Outline *outline, size_t section, const Reference *reference) {
    bool ahead = reference->kind->form == FORM_AHEAD;
    buffer_add_char(out, '(');
    if (ahead) {
        add_destination(out, outline, reference);
        buffer_add_char(out, '-');
    }
    add_label(out, outline, MARK_GETPC, section, reference->getpc);
    buffer_add_text(out, ahead ? "-4" : "+4-");
    if (!ahead)
        add_destination(out, outline, reference);
    add_addend(out, reference->bias);
    buffer_add_text(out, reference->kind->shift ? ")>>32" : ")&0xffffffff");
}

void add_expression(Buffer *out, const Outline *outline, size_t section, const Reference *reference,
                    unsigned ahead) {
    if (reference->kind->form == FORM_AHEAD || reference->kind->form == FORM_BEHIND) {
        add_distance(out, outline, section, reference);
        return;
    }
    add_destination(out, outline, reference);
    add_addend(out, reference->bias);
    if (reference->getpc == NOWHERE)
        return;
    // The linker counts from the field, and the hardware from the end of the s_getpc.
    buffer_add_text(out, "+(.-");
    add_label(out, outline, MARK_GETPC, section, reference->getpc);
    add_addend(out, (int64_t)ahead - WORD_SIZE);
    buffer_add_char(out, ')');
}

void write_field(Writer *writer, size_t section, const Reference *reference) {
    bool is_branch = reference->kind->form == FORM_BRANCH;
    buffer_add_text(writer->out, is_branch                            ? "\t.short ("
                                 : reference->kind->size == WORD_SIZE ? "\t.long "
                                                                      : "\t.quad ");
    add_expression(writer->out, writer->outline, section, reference, 0);
    buffer_add_text(writer->out, is_branch ? "-.-4)/4\n" : "\n");
}
