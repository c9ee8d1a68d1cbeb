#include "reassemble/trial.h"

#include "base/message.h"
#include "base/text.h"

// Each piece has a slot of its own, so that one of another size moves no other.
enum { SLOT_SIZE = DESCRIPTOR_SIZE, MOST_AT_ONCE = 1 << 16 };

typedef struct {
    const TrialList *list;
    const Assembler *assembler;
    Trial *trials;
    size_t count;
} Batch;

bool trials_add(TrialList *list, Bytes expected, Error *err) {
    const Trial *last = list->trials.count > 0 ? &list->trials.items[list->trials.count - 1] : NULL;
    size_t start = last ? last->text_start + last->text_size : 0;
    Trial trial = {.text_start = start, .text_size = list->texts.size - start, .expected = expected};
    return buffer_check(&list->texts, err) && (VECTOR_PUSH(&list->trials, trial) || error_no_memory(err));
}

void trials_free(TrialList *list) {
    buffer_free(&list->texts);
    VECTOR_FREE(&list->trials);
}

bool trial_assemble(bool *accepted, Buffer *output, Buffer *log, const Assembler *assembler,
                    const Buffer *source, Error *err) {
    if (!buffer_check(source, err))
        return false;
    *accepted = assembler_run(output, log, assembler, buffer_bytes(source), err);
    return *accepted || err->kind == ERROR_FAILED;
}

// `owners` gets the piece that each line belongs to.
static void write_batch(Buffer *source, Buffer *owners, const Batch *batch) {
    for (size_t i = 0; i < batch->count; i++) {
        const Trial *trial = &batch->trials[i];
        if (trial->refused)
            continue;
        Bytes text = {batch->list->texts.data + trial->text_start, trial->text_size};
        buffer_printf(source, ".org %zu\n", i * SLOT_SIZE);
        buffer_add_bytes(source, text);
        buffer_add_u32(owners, (uint32_t)i);
        for (Bytes line; text_next_line(&line, &text);)
            buffer_add_u32(owners, (uint32_t)i);
    }
}

// False when the log blames none. A place is "NAME:LINE:COLUMN: ", and the log ends in a NUL.
static bool refuse_blamed(const Batch *batch, Bytes log, Bytes owners) {
    bool found = false;
    for (LogLine message; log_next_line(&message, &log);) {
        const char *colon =
            message.place.size > 0 ? memchr(message.place.data, ':', message.place.size) : NULL;
        size_t line = colon && message.severity == SEVERITY_ERROR ? strtoul(colon + 1, NULL, 10) : 0;
        if (line == 0 || line > owners.size / sizeof(uint32_t))
            continue;
        batch->trials[load_u32(owners.data + (line - 1) * sizeof(uint32_t))].refused = true;
        found = true;
    }
    return found;
}

static bool compare_slots(const Batch *batch, Bytes object, Error *err) {
    ElfFile file;
    if (!elf_file_open(&file, object, err))
        return false;
    const ElfSection *text = elf_file_section_named(&file, ".text");
    for (size_t i = 0; text && i < batch->count; i++) {
        Trial *trial = &batch->trials[i];
        Bytes made;
        trial->matches = !trial->refused &&
                         bytes_slice(&made, text->content, i * SLOT_SIZE, trial->expected.size) &&
                         bytes_equal(made, trial->expected);
    }
    elf_file_close(&file);
    return true;
}

typedef enum { ROUND_DONE, ROUND_BLAMED, ROUND_UNEXPLAINED } Round;

static bool run_round(Round *round, const Batch *batch, Error *err) {
    Buffer source = {0}, owners = {0}, object = {0}, log = {0};
    write_batch(&source, &owners, batch);
    bool accepted = false;
    bool ok = buffer_check(&owners, err) &&
              trial_assemble(&accepted, &object, &log, batch->assembler, &source, err) &&
              (!accepted || compare_slots(batch, buffer_bytes(&object), err));
    *round = accepted                                                          ? ROUND_DONE
             : refuse_blamed(batch, buffer_bytes(&log), buffer_bytes(&owners)) ? ROUND_BLAMED
                                                                               : ROUND_UNEXPLAINED;
    if (ok && !accepted && source.size == 0)
        ok = error_set(err, "the toolchain cannot assemble even an empty file: %s", buffer_text(&log));
    buffer_free(&source);
    buffer_free(&owners);
    buffer_free(&object);
    buffer_free(&log);
    return ok;
}

// A crash names no line, so its cause is found by halving.
static bool run_batch(Batch batch, Error *err) {
    Round round = ROUND_BLAMED;
    while (round == ROUND_BLAMED)
        if (!run_round(&round, &batch, err))
            return false;
    if (round == ROUND_DONE)
        return true;
    if (batch.count == 1) {
        batch.trials->refused = true;
        return run_round(&round, &batch, err);
    }
    size_t half = batch.count / 2;
    return run_batch((Batch){batch.list, batch.assembler, batch.trials, half}, err) &&
           run_batch((Batch){batch.list, batch.assembler, batch.trials + half, batch.count - half}, err);
}

bool trials_run(TrialList *list, const Assembler *assembler, Error *err) {
    for (size_t first = 0; first < list->trials.count; first += MOST_AT_ONCE) {
        size_t left = list->trials.count - first;
        if (!run_batch((Batch){list, assembler, list->trials.items + first,
                               left < MOST_AT_ONCE ? left : MOST_AT_ONCE},
                       err))
            return false;
    }
    return true;
}
