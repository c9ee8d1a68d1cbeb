#include "reassemble/outline/outline.h"

#include "base/text.h"

#include <inttypes.h>

typedef struct {
    const Outline *original, *rebuilt;
    size_t *counterpart; // in the rebuilt outline, for each section of the original
    bool *is_paired;     // for each section of the rebuilt one
    Error *err;
} Comparison;

// The assembler makes a .text in any case.
static bool is_empty(const Outline *outline, size_t section) {
    SymbolRange symbols = outline_symbols_in(outline, section);
    return outline->sections.items[section].size == 0 && symbols.first == symbols.end;
}

// Linkers differ in their order, but the next section is nearly always the one.
static size_t find_counterpart(const Comparison *c, const char *name, size_t likely) {
    size_t count = c->rebuilt->sections.count;
    for (size_t i = 0; i < count; i++) {
        size_t other = (likely + i) % count;
        if (!c->is_paired[other] && text_equal(c->rebuilt->sections.items[other].name, name) &&
            !is_empty(c->rebuilt, other))
            return other;
    }
    return NOWHERE;
}

static bool pair_sections(Comparison *c) {
    for (size_t i = 0, likely = 0; i < c->original->sections.count; i++) {
        const char *name = c->original->sections.items[i].name;
        c->counterpart[i] = NOWHERE;
        if (is_empty(c->original, i))
            continue;
        c->counterpart[i] = likely = find_counterpart(c, name, likely);
        if (likely == NOWHERE)
            return error_set(c->err, "section '%s' is missing", name);
        c->is_paired[likely] = true;
    }
    for (size_t i = 0; i < c->rebuilt->sections.count; i++)
        if (!c->is_paired[i] && !is_empty(c->rebuilt, i))
            return error_set(c->err, "section '%s' is new", c->rebuilt->sections.items[i].name);
    return true;
}

static bool same_section(const Comparison *c, size_t original, size_t rebuilt) {
    return original == NOWHERE ? rebuilt == NOWHERE : c->counterpart[original] == rebuilt;
}

static bool same_reference(const Comparison *c, const Reference *a, const Reference *b) {
    return a->address == b->address && a->kind == b->kind && a->getpc == b->getpc && a->bias == b->bias &&
           a->to.offset == b->to.offset && (a->to.symbol == NOWHERE) == (b->to.symbol == NOWHERE) &&
           (a->to.symbol == NOWHERE ? same_section(c, a->to.section, b->to.section)
                                    : text_equal(c->original->symbols.items[a->to.symbol].name,
                                                 c->rebuilt->symbols.items[b->to.symbol].name));
}

static bool check_content(const Comparison *c, const Section *a, const Section *b) {
    for (uint64_t at = 0; a->bytes && b->bytes && at < a->size && at < b->size; at++)
        if (a->bytes[at] != b->bytes[at])
            return error_set(c->err, "section '%s' differs at 0x%" PRIx64, a->name, a->start + at);
    if (a->size != b->size || a->type != b->type || a->flags != b->flags || a->entry_size != b->entry_size ||
        a->alignment > b->alignment || !text_equal(a->group ? a->group : "", b->group ? b->group : ""))
        return error_set(c->err, "section '%s' has another size or other attributes", a->name);
    for (size_t i = 0; i < a->references.count; i++)
        if (i >= b->references.count || !same_reference(c, &a->references.items[i], &b->references.items[i]))
            return error_set(c->err, "the address at 0x%" PRIx64 " in section '%s' leads elsewhere",
                             a->start + a->references.items[i].address, a->name);
    return a->references.count == b->references.count ||
           error_set(c->err, "section '%s' has more relocations", a->name);
}

// What a fixed distance leads to is not known, so nothing may move.
static bool check_place(const Comparison *c, const Section *a, const Section *b) {
    return c->original->fixed_count == 0 || a->start == b->start ||
           error_set(c->err,
                     "section '%s' moves, and the code uses its own address in a way that is not understood",
                     a->name);
}

static bool same_symbol(const Symbol *a, const Symbol *b) {
    return text_equal(a->name, b->name) && (a->section != NOWHERE || a->elf.section == b->elf.section) &&
           a->elf.value == b->elf.value && a->elf.size == b->elf.size && a->elf.type == b->elf.type &&
           a->elf.binding == b->elf.binding && a->elf.visibility == b->elf.visibility;
}

static size_t skip_other_locals(const Outline *outline, SymbolRange range, const char *name) {
    while (range.first < range.end && outline->symbols.items[range.first].elf.binding == STB_LOCAL &&
           !text_equal(outline->symbols.items[range.first].name, name))
        range.first++;
    return range.first;
}

// Both lists are in one order. The rebuilt object may have more local names.
static bool check_symbols(const Comparison *c, size_t section, size_t counterpart) {
    SymbolRange wanted = outline_symbols_in(c->original, section);
    SymbolRange found = outline_symbols_in(c->rebuilt, counterpart);
    for (size_t i = wanted.first; i < wanted.end; i++, found.first++) {
        const Symbol *symbol = &c->original->symbols.items[i];
        found.first = skip_other_locals(c->rebuilt, found, symbol->name);
        if (found.first == found.end || !same_symbol(symbol, &c->rebuilt->symbols.items[found.first]))
            return error_set(c->err, "the symbol '%s' differs", symbol->name);
    }
    found.first = skip_other_locals(c->rebuilt, found, "");
    return found.first == found.end ||
           error_set(c->err, "the symbol '%s' is new", c->rebuilt->symbols.items[found.first].name);
}

static bool check_notes(const Comparison *c) {
    bool same = c->original->notes.count == c->rebuilt->notes.count;
    for (size_t i = 0; same && i < c->original->notes.count; i++) {
        const ElfNote *a = &c->original->notes.items[i].elf, *b = &c->rebuilt->notes.items[i].elf;
        same = a->type == b->type && bytes_equal(a->owner, b->owner) && bytes_equal(a->content, b->content);
    }
    return same || error_set(c->err, "the metadata differs");
}

bool outline_check_same(const Outline *original, const Outline *rebuilt, Error *err) {
    if (original->header_flags != rebuilt->header_flags ||
        original->object.version != rebuilt->object.version)
        return error_set(err, "the header says v%u with flags 0x%x, instead of v%u with 0x%x",
                         rebuilt->object.version, rebuilt->header_flags, original->object.version,
                         original->header_flags);
    Comparison c = {original, rebuilt, calloc(original->sections.count + 1, sizeof(size_t)),
                    calloc(rebuilt->sections.count + 1, sizeof(bool)), err};
    bool ok = ((c.counterpart && c.is_paired) || error_no_memory(err)) && pair_sections(&c);
    for (size_t i = 0; ok && i < original->sections.count; i++) {
        if (c.counterpart[i] == NOWHERE)
            continue;
        const Section *a = &original->sections.items[i], *b = &rebuilt->sections.items[c.counterpart[i]];
        ok = check_place(&c, a, b) && check_content(&c, a, b) && check_symbols(&c, i, c.counterpart[i]);
    }
    ok = ok && check_symbols(&c, NOWHERE, NOWHERE) && check_notes(&c);
    free(c.counterpart);
    free(c.is_paired);
    return ok;
}
