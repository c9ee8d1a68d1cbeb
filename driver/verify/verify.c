#include "base/os/file.h"
#include "base/os/path.h"
#include "base/text.h"
#include "build/task.h"
#include "diff/diff_records.h"
#include "options/known_flags.h"
#include "record/rebuild_command.h"
#include "verify/verify_steps.h"

static bool check_revealed(const char *text, Error *err) {
    return !strstr(text, RECORD_OUTSIDE) ||
           error_set(err, "'%s' stands for a path outside the project", text) ||
           error_note(err, "give each such path, in order, with --outside=PATH");
}

static bool check_record(Verification *verification, Error *err) {
    const Record *record = &verification->record;
    if (!record->present)
        return error_set(err, "it has no build record") ||
               error_note(err, "hsacc writes one into linked code objects, unless --no-record is given");
    if (record->recipe > RECIPE_NEWEST)
        return error_set(err, "it was built by recipe %u, which needs a newer hsacc", record->recipe);
    const char *untrusted = known_flags_find_untrusted(&record->flags);
    if (untrusted && !verification->options->trust_flags)
        return error_set(err, "its record has the flag '%s', which might write files or load code",
                         untrusted) ||
               error_note(err, "read the command that 'hsacc inspect' prints, then add --trust-flags");
    for (size_t i = 0; i < record->inputs.count; i++) {
        const RecordEntry *input = &record->inputs.items[i];
        if (text_equal(input->name, "-") || !*input->sha256)
            return error_set(err, "it was built from a pipe or from memory") ||
                   error_note(err, "feed the source to the command that 'hsacc inspect' prints");
        if (!check_revealed(verify_reveal(verification, input->name), err))
            return false;
    }
    return true;
}

// Only the flags that shape the code are accepted, so none can name an output.
static bool read_flags(Options *options, Verification *verification, Error *err) {
    const StrList *recorded = &verification->record.flags;
    StrList flags = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < recorded->count; i++) {
        const char *flag = verify_reveal(verification, recorded->items[i]);
        ok = check_revealed(flag, err);
        strlist_add(&flags, flag);
    }
    strlist_add(&flags, NO_WARNINGS_FLAG);
    ok = ok && flags_parse(&(FlagSet){options_code_flags, options}, 1, &options->arena, &flags, err) &&
         (options->targets.count == 1 || error_set(err, "its build record names several targets"));
    strlist_free(&flags);
    return ok;
}

static bool place_files(Options *options, Verification *verification, Error *err) {
    Arena *arena = &verification->arena;
    options->root = verification->root;
    for (size_t i = 0; i < options->paths.count; i++) {
        PathFlag *flag = &options->paths.items[i];
        const char *path = path_join(arena, options->root, flag->path);
        if (!path_kind_is_header(flag->kind) || file_exists(path)) // else it is on the search path
            flag->path = path;
        if (path_kind_is_installation(flag->kind) && !header_places_take(flag))
            strlist_addf(verification->changes, "the headers of %s=%s are missing", flag->flag, flag->path);
    }
    for (size_t i = 0; i < verification->record.inputs.count; i++) {
        const RecordEntry *entry = &verification->record.inputs.items[i];
        Input input = {.path = path_join(arena, options->root, verify_reveal(verification, entry->name))};
        if (!language_by_name(&input.language, entry->detail, err))
            return false;
        if (!VECTOR_PUSH(&options->inputs, input))
            return error_no_memory(err);
    }
    return arena_check(arena, err);
}

// What was not seen beforehand, such as a new header that hides a recorded one.
static bool explain(Verification *verification, Bytes rebuilt, Error *err) {
    Record now = {0};
    DiffList list = {0};
    bool ok = record_read(&now, rebuilt, err);
    diff_records(&list, NULL, &verification->record, &now);
    for (size_t i = 0; i < list.differences.count; i++) {
        const Difference *item = &list.differences.items[i];
        const char *then = item->value[DIFF_A], *value = item->value[DIFF_B];
        strlist_addf(verification->changes, "%s %s", item->subject ? item->subject : "a flag",
                     !then    ? "is now used"
                     : !value ? "is no longer used"
                              : "has changed");
    }
    if (list.differences.count == 0)
        strlist_addf(verification->changes,
                     "all that it records is the same: the file was altered, or %shsacc's version differs",
                     verification->record.host_headers ? "" : "a header of the host or ");
    diff_list_free(&list);
    record_free(&now);
    return ok;
}

static bool rebuild(Verification *verification, Buffer *log, const Options *options, Bytes expected,
                    Error *err) {
    const Task task = {.options = options,
                       .inputs = options->inputs.items,
                       .input_count = options->inputs.count,
                       .target = options->targets.items[0],
                       .product = PRODUCT_CODE_OBJECT};
    TaskResult result = {0};
    bool ok = task_run(&result, verification->compiler, &task, err);
    if (!ok)
        buffer_add_bytes(log, buffer_bytes(&result.log));
    if (!ok && err->in_log)
        (void)error_set(err, "the rebuild failed");
    Bytes rebuilt = buffer_bytes(&result.output);
    ok = ok && (bytes_equal(rebuilt, expected) || explain(verification, rebuilt, err));
    task_result_free(&result);
    return ok;
}

bool verify_code_object(StrList *changes, Buffer *log, Bytes code_object, const char *file,
                        const VerifyOptions *options, Error *err) {
    Verification verification = {.options = options, .file = file, .changes = changes};
    Options build = {.no_cache = true, .no_shortcuts = true, .ignore_pin = true};
    bool ok = record_read(&verification.record, code_object, err) && check_record(&verification, err) &&
              read_flags(&build, &verification, err) && verify_find_sources(&verification, err) &&
              verify_find_toolchain(&verification, err) && strlist_check(changes, err);
    build.epoch = verification.record.epoch;
    // A file of the first recipe may come from the same packages, installed as a system.
    build.omit_system_headers =
        verification.record.recipe == RECIPE_FIRST &&
        !record_find(&verification.record.components, component_name(COMPONENT_SYSTEM_HEADERS));
    build.recipe = verification.record.recipe;
    if (ok && changes->count == 0)
        ok = place_files(&build, &verification, err) &&
             (changes->count > 0 || rebuild(&verification, log, &build, code_object, err));
    options_free(&build);
    compiler_close(verification.compiler);
    record_free(&verification.record);
    arena_free(&verification.arena);
    return ok && strlist_check(changes, err);
}
