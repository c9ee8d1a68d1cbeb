// What stands between a section's instructions and data: symbols, labels, sizes and alignments.

#include "reassemble/source/writer.h"

#include <inttypes.h>

// With preloaded arguments the hardware skips this much of a kernel.
enum { KERNEL_ALIGNMENT = 256, PRELOAD_SKIP = 256 };

static bool add_mark(Writer *writer, size_t section, uint64_t address, MarkKind kind, uint64_t value) {
    return VECTOR_PUSH(&writer->marks[section], (Mark){address, kind, value});
}

// No more than the place has, so that nothing moves until there is an edit.
static bool add_alignment(Writer *writer, size_t section, uint64_t offset, uint64_t wanted) {
    uint64_t alignment = writer->outline->sections.items[section].alignment;
    while (alignment > wanted || offset % alignment != 0)
        alignment /= 2;
    return alignment == 1 || offset == 0 || add_mark(writer, section, offset, MARK_ALIGN, alignment);
}

static bool mark_symbol(Writer *writer, size_t index) {
    const Symbol *symbol = &writer->outline->symbols.items[index];
    const KernelDescriptor *descriptor = writer->descriptor_of[index];
    bool is_descriptor = descriptor && descriptor->symbol == index;
    if (symbol->section == NOWHERE)
        return true;
    if (is_descriptor && !add_alignment(writer, symbol->section, symbol->elf.value, DESCRIPTOR_SIZE))
        return false;
    if (is_descriptor && descriptor->as_directive)
        return true;
    return add_mark(writer, symbol->section, symbol->elf.value, MARK_SYMBOL, index) &&
           (symbol->elf.size == 0 || !symbol_ends_in_section(writer->outline, symbol) ||
            add_mark(writer, symbol->section, symbol->elf.value + symbol->elf.size, MARK_END, index));
}

static bool mark_kernel(Writer *writer, const KernelDescriptor *descriptor) {
    const Outline *outline = writer->outline;
    writer->descriptor_of[descriptor->symbol] = descriptor;
    if (descriptor->entry != NOWHERE)
        writer->descriptor_of[descriptor->entry] = descriptor;
    Destination entry = descriptor_entry(outline, descriptor)->to;
    if (entry.symbol != NOWHERE) {
        const Symbol *symbol = &outline->symbols.items[entry.symbol];
        entry =
            (Destination){NOWHERE, symbol->section, (int64_t)(symbol->elf.value + (uint64_t)entry.offset)};
    }
    uint64_t start = (uint64_t)entry.offset;
    if (entry.section == NOWHERE || start > outline->sections.items[entry.section].size)
        return true;
    bool skips = descriptor_preloads(descriptor_bytes(outline, descriptor)) &&
                 start + PRELOAD_SKIP < outline->sections.items[entry.section].size;
    return add_alignment(writer, entry.section, start, KERNEL_ALIGNMENT) &&
           (!skips || (add_alignment(writer, entry.section, start + PRELOAD_SKIP, KERNEL_ALIGNMENT) &&
                       add_mark(writer, entry.section, start + PRELOAD_SKIP, MARK_PRELOADED, 0)));
}

static bool mark_reference(Writer *writer, size_t section, const Reference *reference) {
    DestinationName name = name_destination(writer->outline, reference);
    return (name.symbol != NOWHERE ||
            add_mark(writer, reference->to.section, name.label, name.label_kind, 0)) &&
           (reference->getpc == NOWHERE || add_mark(writer, section, reference->getpc, MARK_GETPC, 0));
}

static int compare_marks(const void *left, const void *right) {
    const Mark *a = left, *b = right;
    if (a->address != b->address)
        return a->address < b->address ? -1 : 1;
    if (a->kind != b->kind)
        return a->kind < b->kind ? -1 : 1;
    return (a->value > b->value) - (a->value < b->value);
}

static void sort_marks(MarkList *marks) {
    if (marks->count > 0)
        qsort(marks->items, marks->count, sizeof *marks->items, compare_marks);
    size_t kept = 0;
    for (size_t i = 0; i < marks->count; i++)
        if (kept == 0 || compare_marks(&marks->items[kept - 1], &marks->items[i]) != 0)
            marks->items[kept++] = marks->items[i];
    marks->count = kept;
}

// The alignment that a variable at the mark may need, or 1. Without a type the mark may also lie inside one,
// so it gets only what a scalar load needs, and only after what can be a string's end or padding.
static uint64_t alignment_wanted(const Writer *writer, const Section *section, const Mark *mark) {
    if (mark->kind == MARK_SYMBOL && writer->descriptor_of[mark->value])
        return 1;
    if (mark->kind == MARK_SYMBOL && writer->outline->symbols.items[mark->value].elf.type == STT_OBJECT)
        return UINT64_MAX;
    bool is_name = mark->kind == MARK_SYMBOL || mark->kind == MARK_LABEL || mark->kind == MARK_GOT_LABEL;
    bool is_between = mark->address > 0 && mark->address < section->size;
    return is_name && is_between && !section_is_code(section) &&
                   (!section->bytes || section->bytes[mark->address - 1] == 0)
               ? WORD_SIZE
               : 1;
}

// Takes sorted marks. Padding inside a variable would cut it in two.
static bool align_variables(Writer *writer, size_t section) {
    const Outline *outline = writer->outline;
    SymbolRange symbols = outline_symbols_in(outline, section);
    uint64_t covered = 0;
    for (size_t i = 0, count = writer->marks[section].count; i < count; i++) {
        Mark mark = writer->marks[section].items[i];
        for (; symbols.first < symbols.end && outline->symbols.items[symbols.first].elf.value < mark.address;
             symbols.first++) {
            const ElfSymbol *earlier = &outline->symbols.items[symbols.first].elf;
            if (earlier->type != STT_FUNC && earlier->value + earlier->size > covered)
                covered = earlier->value + earlier->size;
        }
        if (mark.address >= covered &&
            !add_alignment(writer, section, mark.address,
                           alignment_wanted(writer, &outline->sections.items[section], &mark)))
            return false;
    }
    return true;
}

bool marks_list(Writer *writer, Error *err) {
    const Outline *outline = writer->outline;
    writer->marks = arena_alloc(&writer->arena, outline->sections.count + 1, sizeof *writer->marks);
    writer->descriptor_of = (const KernelDescriptor **)arena_alloc(&writer->arena, outline->symbols.count + 1,
                                                                   sizeof(KernelDescriptor *));
    bool ok = writer->marks && writer->descriptor_of;
    for (size_t i = 0; ok && i < outline->descriptors.count; i++)
        ok = mark_kernel(writer, &outline->descriptors.items[i]);
    for (size_t i = 0; ok && i < outline->symbols.count; i++)
        ok = mark_symbol(writer, i);
    for (size_t i = 0; ok && i < outline->sections.count; i++)
        for (size_t r = 0; ok && r < outline->sections.items[i].references.count; r++)
            ok = mark_reference(writer, i, &outline->sections.items[i].references.items[r]);
    for (size_t i = 0; ok && i < outline->sections.count; i++) {
        sort_marks(&writer->marks[i]);
        ok = align_variables(writer, i);
        sort_marks(&writer->marks[i]);
    }
    return ok || error_no_memory(err);
}

void marks_free(Writer *writer) {
    for (size_t i = 0; writer->marks && i < writer->outline->sections.count; i++)
        VECTOR_FREE(&writer->marks[i]);
}

static void end_definition(Buffer *out, uint64_t ahead, const char *line_end) {
    if (ahead > 0)
        buffer_printf(out, " = .+%" PRIu64 "\n", ahead);
    else
        buffer_printf(out, ":%s", line_end);
}

static void write_end(Buffer *out, const Symbol *symbol, uint64_t ahead) {
    buffer_add_text(out, "\t.size ");
    add_name(out, symbol->name);
    buffer_add_text(out, ", .-");
    add_name(out, symbol->name);
    buffer_printf(out, ahead > 0 ? "+%" PRIu64 "\n" : "\n", ahead);
}

static void write_label(Writer *writer, size_t section, const Mark *mark, uint64_t ahead) {
    static const char *const declarations[] = {"\t.globl ", "\t.hidden "};
    for (size_t i = 0; mark->kind == MARK_GOT_LABEL && i < COUNT_OF(declarations); i++) {
        buffer_add_text(writer->out, declarations[i]);
        add_label(writer->out, writer->outline, mark->kind, section, mark->address);
        buffer_add_char(writer->out, '\n');
    }
    add_label(writer->out, writer->outline, mark->kind, section, mark->address);
    // An s_getpc shares the line, so that nothing is put between the two.
    end_definition(writer->out, ahead, mark->kind == MARK_GETPC ? "" : "\n");
}

void write_mark(Writer *writer, size_t section, const Mark *mark, uint64_t ahead) {
    Buffer *out = writer->out;
    if (mark->kind == MARK_END) {
        write_end(out, &writer->outline->symbols.items[mark->value], ahead);
    } else if (mark->kind == MARK_ALIGN) {
        if (ahead == 0)
            buffer_printf(out, "\t.p2align %d\n", __builtin_ctzll(mark->value));
    } else if (mark->kind == MARK_SYMBOL) {
        write_declaration(writer, mark->value);
        add_name(out, writer->outline->symbols.items[mark->value].name);
        end_definition(out, ahead, "\n");
    } else if (mark->kind == MARK_PRELOADED) {
        buffer_add_text(out, "; A GPU that preloads the arguments starts here, 256 bytes into the kernel.\n");
    } else {
        write_label(writer, section, mark, ahead);
    }
}
