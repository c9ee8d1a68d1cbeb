#include "build/build.h"

#include "base/os/file.h"
#include "base/os/interrupt.h"
#include "base/os/parallel.h"
#include "base/text.h"
#include "build/consumer.h"
#include "build/dependencies.h"
#include "build/diagnostics.h"
#include "build/task.h"
#include "format/container/bundle_write.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct {
    TaskResult result;
    bool ok;
    Error *error; // when it failed, and memory allowed
} Outcome;

typedef struct {
    atomic_size_t finished;
    Buffer streamed; // for standard output
    Buffer rule;
} UnitState;

typedef struct {
    const Plan *plan;
    const TargetList *targets;
    Toolset *toolset;
    const BuildReporter *reporter;
    Outcome *outcomes; // for each unit, one per target
    UnitState *units;
    pthread_mutex_t report_lock;
    atomic_bool warned_of_cache;
    atomic_int worst; // ErrorKind
} Build;

static void report_failure(Build *build, const Error *err) {
    pthread_mutex_lock(&build->report_lock);
    if (err->kind != ERROR_INTERRUPTED && (!err->in_log || err->note[0]))
        build->reporter->failure(err);
    if ((int)err->kind > build->worst)
        build->worst = (int)err->kind;
    pthread_mutex_unlock(&build->report_lock);
}

static void report_messages(Build *build, const Outcome *outcomes) {
    Buffer text = {0};
    Bytes *logs = calloc(build->targets->count, sizeof *logs);
    for (size_t i = 0; logs && i < build->targets->count; i++) {
        buffer_add_bytes(&text, buffer_bytes(&outcomes[i].result.commands));
        if (outcomes[i].result.cache_warning.size > 0 && !atomic_exchange(&build->warned_of_cache, true))
            buffer_add_bytes(&text, buffer_bytes(&outcomes[i].result.cache_warning));
        logs[i] = buffer_bytes(&outcomes[i].result.log);
    }
    if (logs)
        diagnostics_merge(&text, logs, build->targets);
    pthread_mutex_lock(&build->report_lock);
    build->reporter->messages(buffer_text(&text));
    pthread_mutex_unlock(&build->report_lock);
    free(logs);
    buffer_free(&text);
}

// Reports the error of one target, for all the later targets that have the same.
static void report_job_error(Build *build, const Unit *unit, Outcome *outcomes, size_t first) {
    Error err = *outcomes[first].error;
    Buffer names = {0};
    size_t count = 0;
    for (size_t i = first; i < build->targets->count; i++) {
        if (outcomes[i].error && text_equal(outcomes[i].error->message, err.message)) {
            buffer_printf(&names, "%s%s", count++ > 0 ? ", " : "", target_id(&build->targets->items[i]).text);
            free(outcomes[i].error);
            outcomes[i].error = NULL;
        }
    }
    if (!err.in_log && count < build->targets->count)
        (void)error_context(&err, "for %s", buffer_text(&names));
    if (!err.in_log && unit->input_count == 1 && !strstr(err.message, unit->inputs[0].path))
        (void)error_context(&err, "%s", unit->inputs[0].path);
    report_failure(build, &err);
    buffer_free(&names);
}

static bool write_output(Build *build, UnitState *state, const char *path, Bytes content, const StrList *read,
                         Error *err) {
    if (text_equal(path, "-")) {
        buffer_add_bytes(&state->streamed, content);
        return buffer_check(&state->streamed, err);
    }
    return interrupt_check(err) && file_check_not_overwritten(read, path, err) &&
           (!build->plan->folder || folder_create(build->plan->folder, err)) &&
           file_write(path, content, err);
}

static bool make_bundle(Buffer *bundle, const Build *build, const Outcome *outcomes, Error *err) {
    BundleInput *entries = calloc(build->targets->count, sizeof *entries);
    if (!entries)
        return error_no_memory(err);
    for (size_t i = 0; i < build->targets->count; i++)
        entries[i] = (BundleInput){build->targets->items[i], buffer_bytes(&outcomes[i].result.output)};
    bool ok = bundle_pack(bundle, entries, build->targets->count, build->plan->options->compress, err);
    free(entries);
    return ok;
}

// A target's own file is written even when another target failed; a bundle and a rule need them all.
static bool write_unit(Build *build, const Unit *unit, UnitState *state, const Outcome *outcomes,
                       Error *err) {
    StrList read = {0};
    bool complete = true;
    for (size_t i = 0; i < build->targets->count; i++) {
        complete &= outcomes[i].ok;
        strlist_add_list(&read, &outcomes[i].result.dependencies);
    }
    if (build->targets->count > 1)
        strlist_drop_repeats(&read);

    Buffer bundle = {0};
    bool ok = strlist_check(&read, err) &&
              (!unit->depfile || file_check_not_overwritten(&read, unit->depfile, err));
    if (ok && unit->writes && unit->bundled && complete)
        ok = make_bundle(&bundle, build, outcomes, err) &&
             write_output(build, state, unit->outputs[0], buffer_bytes(&bundle), &read, err);
    for (size_t i = 0; ok && unit->writes && !unit->bundled && i < build->targets->count; i++)
        ok = !outcomes[i].ok || write_output(build, state, unit->outputs[i],
                                             buffer_bytes(&outcomes[i].result.output), &read, err);
    if (ok && complete && unit->depfile)
        dependencies_add_rule(&state->rule, unit, &build->plan->options->dependencies, &read);
    buffer_free(&bundle);
    strlist_free(&read);
    return ok && buffer_check(&state->rule, err);
}

static void finish_unit(Build *build, size_t index) {
    const Unit *unit = &build->plan->units.items[index];
    Outcome *outcomes = &build->outcomes[index * build->targets->count];
    if (!unit->quiet && build->worst < ERROR_USAGE)
        report_messages(build, outcomes);
    for (size_t i = 0; i < build->targets->count; i++)
        if (outcomes[i].error && !unit->quiet)
            report_job_error(build, unit, outcomes, i);
    Error err;
    if (!build->plan->options->dry_run && !write_unit(build, unit, &build->units[index], outcomes, &err))
        report_failure(build, &err);
    for (size_t i = 0; i < build->targets->count; i++) {
        task_result_free(&outcomes[i].result);
        free(outcomes[i].error);
    }
}

static Task task_at(const Build *build, size_t index) {
    const Unit *unit = &build->plan->units.items[index / build->targets->count];
    return (Task){build->plan->options, unit->inputs, unit->input_count,
                  build->targets->items[index % build->targets->count], unit->product};
}

static void run_task(void *context, size_t index) {
    Build *build = context;
    size_t unit_index = index / build->targets->count;
    Outcome *outcome = &build->outcomes[index];
    Task task = task_at(build, index);
    // A wrong flag would only fail again for each input.
    if (build->worst < ERROR_USAGE) {
        Error err;
        outcome->ok = interrupt_check(&err) && toolset_run(&outcome->result, build->toolset, &task, &err);
        if (!outcome->ok && (outcome->error = malloc(sizeof err)))
            *outcome->error = err;
        else if (!outcome->ok)
            report_failure(build, &err);
    }
    if (++build->units[unit_index].finished == build->targets->count)
        finish_unit(build, unit_index);
}

static bool write_rules(Build *build, const char *path, Buffer *rules, Error *err) {
    bool ok = buffer_check(rules, err);
    if (ok && rules->size > 0)
        ok = text_equal(path, "-") ? build->reporter->output(buffer_bytes(rules), err)
                                   : (!build->plan->folder || folder_create(build->plan->folder, err)) &&
                                         file_write(path, buffer_bytes(rules), err);
    buffer_free(rules);
    return ok;
}

// Standard output, and a depfile that several units share, follow the order of the plan.
static bool write_in_order(Build *build, Error *err) {
    Buffer rules = {0};
    const char *path = "";
    bool ok = interrupt_check(err);
    for (size_t i = 0; ok && i < build->plan->units.count; i++) {
        const char *depfile = build->plan->units.items[i].depfile;
        if (depfile && !text_equal(depfile, path)) {
            ok = write_rules(build, path, &rules, err);
            path = depfile;
        }
        buffer_add_bytes(&rules, buffer_bytes(&build->units[i].rule));
        ok = ok && build->reporter->output(buffer_bytes(&build->units[i].streamed), err);
    }
    ok = ok && write_rules(build, path, &rules, err);
    buffer_free(&rules);
    return ok;
}

static bool run_tasks(Build *build, size_t count, Error *err) {
    const Options *options = build->plan->options;
    // A toolchain that does not fit is said once, before anything is built.
    for (size_t i = 0; i < count; i++) {
        Task task = task_at(build, i);
        Compiler *compiler = toolset_compiler_for(build->toolset, &task, err);
        unsigned version;
        if (!compiler ||
            !consumer_choose_version(&version, compiler_info(compiler), options, &task.target, err))
            return false;
    }
    parallel_jobs(count, options->jobs, run_task, build);
    if (!write_in_order(build, err))
        return false;
    return build->worst == ERROR_NONE || error_in_log(err, (ErrorKind)build->worst);
}

bool build_run(const Plan *plan, Toolset *toolset, const BuildReporter *reporter, Error *err) {
    size_t count = plan->units.count * plan->options->targets.count;
    Build build = {.plan = plan,
                   .targets = &plan->options->targets,
                   .toolset = toolset,
                   .reporter = reporter,
                   .outcomes = calloc(count, sizeof *build.outcomes),
                   .units = calloc(plan->units.count, sizeof *build.units),
                   .report_lock = PTHREAD_MUTEX_INITIALIZER};
    bool ok = build.outcomes && build.units ? run_tasks(&build, count, err) : error_no_memory(err);
    for (size_t i = 0; build.units && i < plan->units.count; i++) {
        buffer_free(&build.units[i].streamed);
        buffer_free(&build.units[i].rule);
    }
    free(build.units);
    free(build.outcomes);
    return ok;
}
