#include "build/record_job.h"

#include "base/os/path.h"
#include "base/text.h"
#include "options/known_flags.h"

typedef struct {
    Record record;
    const Job *job;
    const Snapshot *snapshot;
    StrList outside; // the absolute paths that got a number
} Recorder;

// An absolute path would tell about the machine, and differ on the next one.
static const char *hide_path(Recorder *recorder, const char *path, bool is_file) {
    if (*path != '/')
        return path;
    Arena *arena = &recorder->record.arena;
    for (size_t i = 0; i < recorder->outside.count; i++) {
        const char *rest = text_after(path, recorder->outside.items[i]);
        if (rest && (!*rest || *rest == '/'))
            return arena_printf(arena, RECORD_OUTSIDE "%zu>%s", i + 1, rest);
    }
    strlist_add(&recorder->outside, is_file ? path_folder(arena, path) : path);
    return arena_printf(arena, RECORD_OUTSIDE "%zu>%s%s", recorder->outside.count, is_file ? "/" : "",
                        is_file ? path_name(path) : "");
}

// A macro's value is the user's text, whatever it looks like.
static const char *hide_path_in_flag(Recorder *recorder, const char *flag) {
    const char *path = strchr(flag, '/');
    if (!path || text_starts_with(flag, "-D") || (path > flag && !strchr("=,", path[-1])))
        return flag;
    return arena_printf(&recorder->record.arena, "%.*s%s", (int)(path - flag), flag,
                        hide_path(recorder, path, false));
}

static void add_flags(Recorder *recorder) {
    StrList all = {0};
    StrList selected = {0};
    job_add_flags(&all, recorder->job);
    known_flags_select_recorded(&selected, &all);
    Record *record = &recorder->record;
    for (size_t i = 0; i < selected.count; i++) {
        const char *flag = selected.items[i];
        strlist_add(&record->flags, hide_path_in_flag(recorder, flag));
        record->has_epoch |=
            text_mentions_build_time(bytes_of_text(flag)) || text_equal(flag, "-fdebug-macro");
    }
    record->flags.failed |= selected.failed;
    strlist_free(&selected);
    strlist_free(&all);
}

static void add_inputs(Recorder *recorder) {
    Record *record = &recorder->record;
    for (size_t i = 0; i < recorder->job->input_count; i++) {
        const Input *input = &recorder->job->inputs[i];
        const char *name = recorder->job->names->inputs[i];
        const ReadFile *file = snapshot_find(recorder->snapshot, name);
        Digest digest = input->content.data ? hash_bytes(input->content) : file ? file->digest : (Digest){0};
        record->has_epoch |= text_mentions_build_time(input->content);
        record_add(
            record, &record->inputs,
            (RecordEntry){hide_path(recorder, name, true), language_name(input->language), digest.hex});
    }
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const RecordEntry *)a)->name, ((const RecordEntry *)b)->name);
}

static void add_headers(Recorder *recorder) {
    Record *record = &recorder->record;
    for (size_t i = 0; i < recorder->snapshot->files.count; i++) {
        const ReadFile *file = &recorder->snapshot->files.items[i];
        if (file->origin != ORIGIN_PROJECT)
            continue;
        record->has_epoch |= file->mentions_time;
        const char *name = hide_path(recorder, file->name, true);
        if (!record_find(&record->inputs, name))
            record_add(record, &record->headers, (RecordEntry){name, "", file->digest.hex});
    }
    if (record->headers.count > 0)
        qsort(record->headers.items, record->headers.count, sizeof(RecordEntry), compare_names);
}

// By content alone, since each system has its own place for them.
static void add_host_headers(Recorder *recorder) {
    Record *record = &recorder->record;
    StrList digests = {0};
    for (size_t i = 0; i < recorder->snapshot->files.count; i++)
        if (recorder->snapshot->files.items[i].origin == ORIGIN_HOST)
            strlist_add(&digests, recorder->snapshot->files.items[i].digest.hex);
    strlist_sort(&digests);
    if (digests.count > 0 && options_allow_recipe(recorder->job->options, RECIPE_REAL_HIP)) {
        Hasher hasher = hasher_start();
        hasher_add_list(&hasher, "headers", &digests);
        record->host_headers = arena_text(&record->arena, hasher_finish(&hasher).hex);
        record->recipe = record->recipe > RECIPE_REAL_HIP ? record->recipe : RECIPE_REAL_HIP;
    }
    record->arena.failed |= digests.failed;
    strlist_free(&digests);
}

bool record_add_components(Record *record, Compiler *compiler, ComponentSet components, Error *err) {
    for (Component component = 0; component < COMPONENT_COUNT; component++) {
        ComponentIdentity identity = {0};
        if (components & 1U << component && !compiler_identify(&identity, compiler, component, err))
            return false;
        if (identity.present)
            record_add(record, &record->components,
                       (RecordEntry){component_name(component), identity.version, identity.digest.hex});
    }
    return arena_check(&record->arena, err);
}

bool record_attach(JobResult *made, Compiler *compiler, const Job *job, const Snapshot *snapshot,
                   Error *err) {
    if (job->product != PRODUCT_CODE_OBJECT || job->options->no_record || job->options->dry_run ||
        target_is_spirv64(&job->target))
        return true;
    Job as_built = *job;
    as_built.version = made->stated_version != 0 ? made->stated_version : job->version;
    Recorder recorder = {.record = {.recipe = made->recipe, .epoch = job->options->epoch},
                         .job = &as_built,
                         .snapshot = snapshot};
    add_flags(&recorder);
    add_inputs(&recorder);
    add_headers(&recorder);
    add_host_headers(&recorder);
    ComponentSet omitted = (unsigned)job->options->omit_system_headers << COMPONENT_SYSTEM_HEADERS;
    bool ok = strlist_check(&recorder.outside, err) &&
              record_add_components(&recorder.record, compiler, job_components(job) & ~omitted, err) &&
              record_write(&made->output, &recorder.record, err);
    strlist_free(&recorder.outside);
    record_free(&recorder.record);
    return ok;
}
