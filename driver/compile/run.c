#include "compile/run.h"

#include "base/file.h"
#include "base/path.h"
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

static bool run_start_process(Run *run, Error *err) {
    static atomic_uint jobs_started;
    run->worker = compiler_worker(run->compiler, err);
    if (!run->worker)
        return false;
    run->scratch = arena_printf(&run->arena, "%s/job%u", worker_scratch(run->worker), jobs_started++);
    Digest settings = llvm_settings(run->job);
    return session_take(&run->session, run->worker, &settings, err) && arena_check(&run->arena, err) &&
           folder_create(run->scratch, err);
}

bool run_begin(Run *run, JobResult *result, Compiler *compiler, const Job *job, Error *err) {
    *run = (Run){.job = job,
                 .options = job->options,
                 .compiler = compiler,
                 .info = compiler_info(compiler),
                 .result = result,
                 .session = {.socket = -1, .output = -1}};
    HeaderPlaces given = job_given_places(&run->arena, job);
    run->places = header_places_used(given, run->info);
    run->hip_headers = header_places_hip(given, run->info);
    return job->options->dry_run || run_start_process(run, err);
}

bool run_follows_recipe(Run *run, unsigned recipe) {
    bool allowed = options_allow_recipe(run->options, recipe);
    if (allowed && recipe > run->result->recipe)
        run->result->recipe = recipe;
    return allowed;
}

static void hide_scratch_paths(Buffer *text, Run *run) {
    for (unsigned i = 0; i < run->files_made && text->size > 0; i++)
        buffer_replace_all(text, arena_printf(&run->arena, "%s/%u-", run->scratch, i), "");
}

void run_end(Run *run, bool succeeded) {
    Digest settings = llvm_settings(run->job);
    if (succeeded && run->worker && !run->options->no_shortcuts)
        session_give_back(&run->session, run->worker, &settings);
    session_close(&run->session);
    if (run->scratch) {
        hide_scratch_paths(&run->result->log, run);
        hide_scratch_paths(&run->result->commands, run);
        folder_remove(run->scratch);
    }
    arena_free(&run->arena);
}

static void note_command(Run *run, const StrList *arguments) {
    if (!run->options->verbose && !run->options->dry_run)
        return;
    buffer_add_text(&run->result->commands, "clang ");
    text_add_command(&run->result->commands, arguments);
    buffer_add_char(&run->result->commands, '\n');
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

static bool call_clang(Buffer *output, Buffer *log, Run *run, const StrList *arguments, Bytes input,
                       Error *err) {
    note_command(run, arguments);
    if (!arena_check(&run->arena, err) || run->options->dry_run)
        return !run->arena.failed;
    Buffer lookups = {0};
    ClangCall call = {run->job->names->root, arguments, input, &lookups};
    Buffer said = {0};
    bool ok = session_run_clang(output, &said, &run->session, &call, err);
    (has_quirk(run->info, QUIRK_WARNS_OF_V6) ? add_without_v6_warning
                                             : buffer_add_bytes)(log, buffer_bytes(&said));
    log->failed |= said.failed;
    buffer_free(&said);
    facts_add_report(&run->result->facts, buffer_bytes(&lookups), worker_scratch(run->worker),
                     run->info->prepared);
    run->result->facts.arena.failed |= lookups.failed;
    buffer_free(&lookups);
    return ok;
}

bool run_clang(Buffer *output, Run *run, const StrList *arguments, Bytes standard_input, Error *err) {
    return call_clang(output, &run->result->log, run, arguments, standard_input, err);
}

bool run_clang_quietly(Buffer *output, Run *run, const StrList *arguments, Bytes standard_input) {
    Buffer log = {0};
    Error ignored;
    bool ok = call_clang(output, &log, run, arguments, standard_input, &ignored);
    buffer_free(&log);
    if (run->session.crashed) { // the real compile is the one to report that
        session_close(&run->session);
        session_open(&run->session, run->worker, &ignored);
    }
    return ok;
}

const char *run_scratch_path(Run *run, const char *name) {
    enum { LONGEST_NAME = 200 };
    if (!run->scratch)
        return name;
    return arena_printf(&run->arena, "%s/%u-%.*s", run->scratch, run->files_made++, LONGEST_NAME, name);
}

const char *run_scratch_file(Run *run, const char *name, Bytes content, Error *err) {
    const char *path = run_scratch_path(run, name);
    if (!run->scratch || file_write(path, content, err))
        return path;
    (void)error_note(err, "set TMPDIR to a folder with free space");
    return NULL;
}

void run_note_no_shortcut(Run *run, const char *reason) {
    if (run->options->verbose)
        buffer_printf(&run->result->commands, "hsacc: note: a shortcut is not taken: %s\n", reason);
}
