// --split-kernels: from a closed module's IR to a code object, by way of its pieces.
#include <fnmatch.h>

#include "base/text.h"
#include "compile/clang_flags.h"
#include "compile/split/pieces.h"
#include "compile/steps.h"
#include "format/object/demangle.h"
#include "ir/ir_text.h"

// Their passes add or remove things for the module as a whole.
static const char *const whole_module_flags[] = {"-fsanitize=*",       "-fprofile-*generate*",
                                                 "-fcoverage-mapping", "-fpass-plugin=*",
                                                 "-fembed-bitcode*",   "--hipstdpar"};

static bool stays_whole(const Pipeline *pipeline) {
    const StrList *flags = &pipeline->options->compiler_flags;
    for (size_t i = 0; i < flags->count; i++)
        for (size_t k = 0; k < COUNT_OF(whole_module_flags); k++)
            if (fnmatch(whole_module_flags[k], flags->items[i], 0) == 0)
                return true;
    // Only the metadata of later versions can come in several notes.
    return pipeline->job->version < 3 || !job_splits(pipeline->job);
}

static const char *name_piece(Pipeline *pipeline, const Partition *partition, size_t index) {
    const Piece *piece = &partition->pieces.items[index];
    if (piece->kind == PIECE_DATA)
        return "the variables";
    if (piece->kind == PIECE_TIED)
        return arena_printf(&pipeline->arena, "the code that stays together, with %zu of the kernels",
                            piece->kernel_count);
    Bytes name = partition->module->entities.items[piece->roots.items[0]].name;
    return demangle(&pipeline->arena, arena_text_n(&pipeline->arena, name.data + 1, name.size - 1));
}

// Without debug information a piece's messages have no place, so each lot gets its piece's name.
static void take_log(Pipeline *pipeline, const PieceResult *result, const Partition *partition,
                     size_t index) {
    Buffer *log = &pipeline->result->log;
    size_t start = log->size;
    for (Bytes line, rest = buffer_bytes(&result->made.log); text_next_line(&line, &rest);)
        if (line.size == 0 || !is_digit(line.data[0]) || !bytes_contain(line, " generated."))
            buffer_printf(log, "%.*s\n", IR_TEXT(line));
    if (log->size > start)
        buffer_printf(log, "note: in %s\n", name_piece(pipeline, partition, index));
}

static void take_result(Pipeline *pipeline, const PieceResult *result, const Partition *partition,
                        size_t index) {
    buffer_add_bytes(&pipeline->result->commands, buffer_bytes(&result->made.commands));
    pipeline->result->was_unwatched |= result->made.was_unwatched;
    // Every piece makes the same lookups, but for the files that it reads.
    if (result->read.list.count > 0 || !result->is_done)
        facts_add_all(&pipeline->result->facts, &result->made.facts);
    facts_add_all(&pipeline->read, &result->read);

    TimeReport *times = pipeline->job->times;
    if (!times || !result->is_done)
        return;
    *(result->was_stored ? &times->kernels_reused : &times->kernels_compiled) +=
        partition->pieces.items[index].kernel_count;
    if (!result->was_stored)
        time_report_add_piece(times, name_piece(pipeline, partition, index), result->seconds);
}

static bool compile_and_link(Buffer *output, bool *piece_failed, Pipeline *pipeline,
                             const Partition *partition, Error *err) {
    size_t count = partition->pieces.count, failed;
    PieceResult *results = arena_alloc(&pipeline->arena, count, sizeof *results);
    LinkInput *parts = arena_alloc(&pipeline->arena, count, sizeof *parts);
    if (!results || !parts)
        return error_no_memory(err);

    (void)pipeline_enter(pipeline, STAGE_KERNELS);
    pipeline_pause(pipeline);
    bool ok = pieces_compile(results, &failed, pipeline, partition, err);
    *piece_failed = failed < count;
    for (size_t i = 0; i < count; i++) {
        take_result(pipeline, &results[i], partition, i);
        if (ok || i == failed)
            take_log(pipeline, &results[i], partition, i);
        parts[i] = (LinkInput){"piece", buffer_bytes(&results[i].made.output)};
    }
    if (*piece_failed && !err->in_log)
        (void)error_context(err, "in %s", name_piece(pipeline, partition, failed));
    ok = ok && pipeline_resume(pipeline, err) && step_link(output, pipeline, parts, count, err);
    for (size_t i = 0; i < count; i++) {
        job_result_free(&results[i].made);
        facts_free(&results[i].read);
    }
    return ok;
}

bool step_split(Buffer *output, bool *piece_failed, Pipeline *pipeline, const ClosedModule *closed,
                Error *err) {
    (void)pipeline_enter(pipeline, STAGE_SPLIT);
    IrModule module = {0};
    Partition partition = {0};
    const PartitionRules rules = {!clang_drops_unused(pipeline, closed->language), stays_whole(pipeline)};
    bool ok = ir_module_read(&module, buffer_text(&closed->ir), err) &&
              partition_make(&partition, &module, rules, err) &&
              compile_and_link(output, piece_failed, pipeline, &partition, err);
    partition_free(&partition);
    ir_module_free(&module);
    return ok;
}
