#include "reassemble/forms.h"

#include "base/text.h"
#include "reassemble/trial.h"

typedef struct {
    Instruction *instruction;
    Bytes bytes;
    size_t trial;
} Occurrence;

typedef VECTOR(Occurrence) OccurrenceList;

static int compare_occurrences(const void *left, const void *right) {
    const Occurrence *a = left, *b = right;
    if (a->bytes.size != b->bytes.size)
        return a->bytes.size < b->bytes.size ? -1 : 1;
    int order = memcmp(a->bytes.data, b->bytes.data, a->bytes.size);
    return order != 0 ? order : strcmp(a->instruction->text, b->instruction->text);
}

static bool list_occurrences(OccurrenceList *list, const Outline *outline, Error *err) {
    for (size_t i = 0; i < outline->sections.count; i++) {
        const Section *section = &outline->sections.items[i];
        for (size_t n = 0; n < section->instructions.count; n++) {
            Instruction *instruction = &section->instructions.items[n];
            Occurrence occurrence = {
                instruction, {section->bytes + instruction->address, instruction->size}, 0};
            if (instruction->text && !VECTOR_PUSH(list, occurrence))
                return error_no_memory(err);
        }
    }
    if (list->count > 0)
        qsort(list->items, list->count, sizeof *list->items, compare_occurrences);
    return true;
}

// Most instructions occur many times, and are tried once.
static bool try_instructions(Outline *outline, const Assembler *assembler, Error *err) {
    OccurrenceList all = {0};
    TrialList list = {0};
    bool ok = list_occurrences(&all, outline, err);
    for (size_t i = 0; ok && i < all.count; i++) {
        Occurrence *occurrence = &all.items[i];
        if (i == 0 || compare_occurrences(occurrence - 1, occurrence) != 0) {
            source_add_instruction(&list.texts, outline, occurrence->instruction);
            buffer_add_char(&list.texts, '\n');
            ok = trials_add(&list, occurrence->bytes, err);
        }
        occurrence->trial = list.trials.count - 1;
    }
    ok = ok && trials_run(&list, assembler, err);
    for (size_t i = 0; ok && i < all.count; i++)
        all.items[i].instruction->as_numbers = !list.trials.items[all.items[i].trial].matches;
    trials_free(&list);
    VECTOR_FREE(&all);
    return ok;
}

static bool try_descriptors(Outline *outline, const Assembler *assembler, Error *err) {
    TrialList list = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < outline->descriptors.count; i++) {
        const uint8_t *bytes = descriptor_bytes(outline, &outline->descriptors.items[i]);
        source_add_descriptor_directive(&list.texts, &outline->object.target,
                                        arena_printf(&outline->arena, "kernel%zu", i), bytes);
        ok = trials_add(&list, (Bytes){bytes, DESCRIPTOR_SIZE}, err);
    }
    ok = ok && trials_run(&list, assembler, err);
    for (size_t i = 0; ok && i < outline->descriptors.count; i++) {
        KernelDescriptor *descriptor = &outline->descriptors.items[i];
        descriptor->as_directive = list.trials.items[i].matches && source_directive_fits(outline, descriptor);
    }
    trials_free(&list);
    return ok;
}

static bool holds_only_note(Bytes object, const ElfNote *wanted) {
    ElfFile file;
    Error ignored;
    if (!elf_file_open(&file, object, &ignored))
        return false;
    ElfNoteList notes = {0};
    bool same = elf_file_notes(&notes, &file, &ignored) && notes.count == 1 &&
                bytes_equal(notes.items[0].content, wanted->content);
    VECTOR_FREE(&notes);
    elf_file_close(&file);
    return same;
}

// With a note, the source must also give just that. Frees the source.
static bool try_source(bool *works, Buffer *source, const ElfNote *note, const Assembler *assembler,
                       Error *err) {
    Buffer object = {0}, log = {0};
    bool ok = trial_assemble(works, &object, &log, assembler, source, err);
    *works = ok && *works && (!note || holds_only_note(buffer_bytes(&object), note));
    buffer_free(&object);
    buffer_free(&log);
    buffer_free(source);
    return ok;
}

bool forms_choose(Outline *outline, SourceHeading *heading, Compiler *compiler, Error *err) {
    const Assembler assembler = {compiler, outline};
    Buffer source = {0};
    source_add_version(&source, outline->object.version);
    bool ok = try_source(&heading->states_version, &source, NULL, &assembler, err);
    for (size_t i = 0; ok && i < outline->notes.count; i++) {
        Note *note = &outline->notes.items[i];
        ok = !source_add_metadata_directive(&source, &note->elf) ||
             try_source(&note->as_directive, &source, &note->elf, &assembler, err);
    }
    buffer_free(&source);
    return ok && try_instructions(outline, &assembler, err) && try_descriptors(outline, &assembler, err);
}
