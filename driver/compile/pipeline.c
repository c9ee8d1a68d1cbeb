#include "compile/pipeline.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "base/text.h"

#include <stdatomic.h>

// All that can reach LLVM's global options: the user's flags, and those that clang derives.
static Digest llvm_settings(const Job *job) {
    Hasher hasher = hasher_start();
    hasher_add_list(&hasher, "compiler", &job->options->compiler_flags);
    hasher_add_list(&hasher, "debug", &job->options->debug_flags);
    hasher_add_list(&hasher, "linker", &job->options->linker_flags);
    hasher_add_number(&hasher, "version", job->version);
    hasher_add_number(&hasher, "product", job->product);
    hasher_add_number(&hasher, "relocatable", job->options->relocatable_code);
    for (size_t i = 0; i < job->input_count; i++)
        hasher_add_number(&hasher, "language", job->inputs[i].language);
    return hasher_finish(&hasher);
}

void pipeline_pause(Pipeline *pipeline) {
    Digest settings = llvm_settings(pipeline->job);
    if (pipeline->worker && !pipeline->options->no_shortcuts &&
        !known_flags_find_unsafe(&pipeline->options->compiler_flags, SHORTCUT_BEFORE_IR))
        session_give_back(&pipeline->session, pipeline->worker, &settings);
    session_close(&pipeline->session);
}

bool pipeline_resume(Pipeline *pipeline, Error *err) {
    Digest settings = llvm_settings(pipeline->job);
    return !pipeline->worker || session_take(&pipeline->session, pipeline->worker, &settings, err);
}

Stage pipeline_enter(Pipeline *pipeline, Stage stage) {
    return pipeline->job->times ? time_report_enter(pipeline->job->times, stage) : stage;
}

static bool run_start_process(Pipeline *pipeline, Error *err) {
    static atomic_uint jobs_started;
    pipeline->worker = compiler_worker(pipeline->compiler, err);
    if (!pipeline->worker)
        return false;
    pipeline->scratch =
        arena_printf(&pipeline->arena, "%s/job%u", worker_scratch(pipeline->worker), jobs_started++);
    return pipeline_resume(pipeline, err) && arena_check(&pipeline->arena, err) &&
           folder_create(pipeline->scratch, err);
}

void pipeline_describe(Pipeline *pipeline, JobResult *result, Compiler *compiler, const Job *job) {
    *pipeline = (Pipeline){.job = job,
                           .options = job->options,
                           .compiler = compiler,
                           .info = compiler_info(compiler),
                           .result = result,
                           .session = {.socket = -1, .output = -1}};
    HeaderPlaces given = job_given_places(&pipeline->arena, job);
    pipeline->places = header_places_used(given, pipeline->info);
    pipeline->hip_headers = header_places_hip(given, pipeline->info);
}

bool pipeline_begin(Pipeline *pipeline, JobResult *result, Compiler *compiler, const Job *job, Error *err) {
    pipeline_describe(pipeline, result, compiler, job);
    return job->options->dry_run || run_start_process(pipeline, err);
}

bool pipeline_follows_recipe(Pipeline *pipeline, unsigned recipe) {
    bool allowed = options_allow_recipe(pipeline->options, recipe);
    if (allowed && recipe > pipeline->result->recipe)
        pipeline->result->recipe = recipe;
    return allowed;
}

static void hide_scratch_paths(Buffer *text, Pipeline *pipeline) {
    for (unsigned i = 0; i < pipeline->files_made && text->size > 0; i++)
        buffer_replace_all(text, arena_printf(&pipeline->arena, "%s/%u-", pipeline->scratch, i), "");
}

void pipeline_end(Pipeline *pipeline, bool succeeded) {
    if (succeeded)
        pipeline_pause(pipeline);
    session_close(&pipeline->session);
    if (pipeline->scratch) {
        hide_scratch_paths(&pipeline->result->log, pipeline);
        hide_scratch_paths(&pipeline->result->commands, pipeline);
        folder_remove(pipeline->scratch);
    }
    facts_free(&pipeline->read);
    strlist_free(&pipeline->intrinsics);
    arena_free(&pipeline->arena);
}

static void note_command(Pipeline *pipeline, const StrList *arguments) {
    if (!pipeline->options->verbose && !pipeline->options->dry_run)
        return;
    buffer_add_text(&pipeline->result->commands, "clang ");
    text_add_command(&pipeline->result->commands, arguments);
    buffer_add_char(&pipeline->result->commands, '\n');
}

// Takes the `dropped` warnings out of "3 warnings generated." or "1 warning and 2 errors generated.".
// False for any other line.
static bool add_recounted(Buffer *log, Bytes line, unsigned long dropped) {
    if (line.size == 0 || !is_digit(line.data[0]) || !bytes_contain(line, " generated"))
        return false;
    char *after; // the messages end in a NUL
    unsigned long count = strtoul((const char *)line.data, &after, 10);
    const char *rest = text_after(after, " warning");
    if (!rest)
        return false;
    rest += *rest == 's';
    if (count > dropped)
        buffer_printf(log, "%lu warning%s", count - dropped, count - dropped > 1 ? "s" : "");
    else
        rest = text_after(rest, " and ");
    if (rest)
        buffer_printf(log, "%.*s\n", (int)((const char *)line.data + line.size - rest), rest);
    return true;
}

// No flag turns that warning off.
static void add_without_v6_warning(Buffer *log, Bytes messages) {
    unsigned long dropped = 0;
    for (Bytes line; text_next_line(&line, &messages);) {
        if (bytes_contain(line, "code object v6 is still in development")) {
            dropped++;
        } else if (dropped == 0 || !add_recounted(log, line, dropped)) {
            buffer_add_bytes(log, line);
            buffer_add_char(log, '\n');
        }
    }
}

static bool call_clang(Buffer *output, Buffer *log, Facts *facts, Pipeline *pipeline,
                       const StrList *arguments, Bytes input, Error *err) {
    note_command(pipeline, arguments);
    if (!arena_check(&pipeline->arena, err) || pipeline->options->dry_run)
        return !pipeline->arena.failed;
    Buffer lookups = {0};
    ClangCall call = {pipeline->job->names->root, arguments, input, &lookups};
    Buffer said = {0};
    bool ok = session_run_clang(output, &said, &pipeline->session, &call, err);
    (has_quirk(pipeline->info, QUIRK_WARNS_OF_V6) ? add_without_v6_warning
                                                  : buffer_add_bytes)(log, buffer_bytes(&said));
    log->failed |= said.failed;
    buffer_free(&said);
    facts_add_report(facts, buffer_bytes(&lookups), worker_scratch(pipeline->worker),
                     pipeline->info->prepared);
    facts->arena.failed |= lookups.failed;
    pipeline->result->was_unwatched |= ok && lookups.size == 0;
    buffer_free(&lookups);
    return ok;
}

static bool is_named_by(const StrList *flags, const char *name) {
    for (size_t i = 0; i < flags->count; i++)
        if (text_ends_with(flags->items[i], name))
            return true;
    return false;
}

// Before it sets to work, clang's driver reads whatever ROCm and CUDA it finds on the machine. What a flag
// names counts in any command, since a plugin is loaded only by the first.
static void note_inputs(Pipeline *pipeline, size_t first_fact, bool is_proper) {
    const Facts *facts = &pipeline->result->facts;
    for (size_t i = first_fact; i < facts->list.count; i++) {
        const Fact *fact = &facts->list.items[i];
        if (fact->kind == LOOKUP_READ &&
            ((is_proper && fact->at_work) || is_named_by(&pipeline->options->compiler_flags, fact->name) ||
             is_named_by(&pipeline->options->linker_flags, fact->name)))
            facts_add(&pipeline->read, *fact);
    }
}

bool pipeline_clang(Buffer *output, Pipeline *pipeline, const StrList *arguments, Bytes standard_input,
                    Error *err) {
    return pipeline_clang_with_log(output, &pipeline->result->log, pipeline, arguments, standard_input, err);
}

bool pipeline_clang_with_log(Buffer *output, Buffer *log, Pipeline *pipeline, const StrList *arguments,
                             Bytes standard_input, Error *err) {
    Facts *facts = &pipeline->result->facts;
    size_t earlier = facts->list.count;
    bool ok = call_clang(output, log, facts, pipeline, arguments, standard_input, err);
    note_inputs(pipeline, earlier, ok);
    return ok;
}

void pipeline_recover(Pipeline *pipeline) {
    Error ignored; // the next command reports it
    if (!pipeline->session.crashed)
        return;
    session_close(&pipeline->session);
    session_open(&pipeline->session, pipeline->worker, &ignored);
}

bool pipeline_clang_quietly(Buffer *output, Pipeline *pipeline, const StrList *arguments,
                            Bytes standard_input) {
    Buffer log = {0};
    Error ignored;
    size_t earlier = pipeline->result->facts.list.count;
    bool ok =
        call_clang(output, &log, &pipeline->result->facts, pipeline, arguments, standard_input, &ignored);
    note_inputs(pipeline, earlier, false);
    buffer_free(&log);
    pipeline_recover(pipeline); // the real compile is the one to report a crash
    return ok;
}

bool pipeline_clang_apart(Buffer *output, Buffer *log, Facts *facts, Pipeline *pipeline,
                          const StrList *arguments, Bytes standard_input) {
    Error ignored;
    bool ok = call_clang(output, log, facts, pipeline, arguments, standard_input, &ignored);
    pipeline_recover(pipeline);
    return ok;
}

const char *pipeline_scratch_path(Pipeline *pipeline, const char *name) {
    enum { LONGEST_NAME = 200 };
    if (!pipeline->scratch)
        return name;
    return arena_printf(&pipeline->arena, "%s/%u-%.*s", pipeline->scratch, pipeline->files_made++,
                        LONGEST_NAME, name);
}

const char *pipeline_scratch_file(Pipeline *pipeline, const char *name, Bytes content, Error *err) {
    const char *path = pipeline_scratch_path(pipeline, name);
    if (!pipeline->scratch || file_write(path, content, err))
        return path;
    (void)error_note(err, "set TMPDIR to a folder with free space");
    return NULL;
}

void pipeline_note_no_shortcut(Pipeline *pipeline, const char *reason) {
    if (pipeline->options->verbose)
        buffer_printf(&pipeline->result->commands, "hsacc: note: a shortcut is not taken: %s\n", reason);
}

bool pipeline_takes_shortcut(Pipeline *pipeline, ShortcutKind kind) {
    if (pipeline->options->no_shortcuts || pipeline->options->dry_run || !pipeline->info->prepared_lasts)
        return false;
    const char *unsafe = known_flags_find_unsafe(&pipeline->options->compiler_flags, kind);
    if (unsafe)
        pipeline_note_no_shortcut(pipeline,
                                  arena_printf(&pipeline->arena, "'%s' is not known to allow it", unsafe));
    return !unsafe;
}
