#include "build/plan.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "base/text.h"
#include "build/consumer.h"
#include "compile/job.h"
#include "format/container/bundle_write.h"

#include <sys/stat.h>

#define BUNDLE_SUFFIX ".hipfb"

// Standard output, a device or a pipe: written in place, any number of times.
static bool is_stream(const char *path) {
    struct stat status;
    return text_equal(path, "-") ||
           (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode));
}

static bool builds_each_input(const Options *options) {
    return options->each || options->dependencies.only || options_product(options) != PRODUCT_CODE_OBJECT;
}

static bool wants_bundle(const Options *options) {
    Product product = options_product(options);
    bool named = options->output && text_ends_with(options->output, BUNDLE_SUFFIX);
    return (options->bundle || options->genco || options->compress || named) && !options->no_bundle &&
           (product == PRODUCT_BITCODE || product >= PRODUCT_OBJECT);
}

static const char *output_folder(const Options *options) {
    const char *output = options->output;
    if (!output || is_stream(output))
        return NULL;
    bool implied = options->each && !*path_suffix(output) && !file_exists(output);
    return text_ends_with(output, "/") || folder_exists(output) || implied ? output : NULL;
}

static const char *default_name(Plan *plan, const Input *input, const char *suffix) {
    const char *stem =
        text_equal(input->path, "-") ? "a" : path_without_suffix(&plan->arena, path_name(input->path));
    return path_join(&plan->arena, plan->folder ? plan->folder : "",
                     arena_printf(&plan->arena, "%s%s", stem, suffix));
}

// `usual` unless the file is a SPIR-V module.
static const char *suffix_for(const Unit *unit, const Target *target, const char *usual) {
    return target_is_spirv64(target) && unit->product >= PRODUCT_OBJECT && !unit->quiet ? ".spv" : usual;
}

// The output's name before a target is put into it.
static const char *base_name(Plan *plan, const Unit *unit) {
    const Options *options = plan->options;
    Product product = options_product(options);
    if (options->output && !plan->folder && !options->dependencies.only)
        return options->output;
    if (product == PRODUCT_PREPROCESSED && !options->output && options->targets.count == 1 &&
        !options->dependencies.only)
        return "-";
    const char *suffix = product_suffix(product);
    if (options->targets.count == 1)
        suffix = suffix_for(unit, options->targets.items, suffix);
    return default_name(plan, unit->inputs, unit->bundled ? BUNDLE_SUFFIX : suffix);
}

static bool add_unit(Plan *plan, Unit unit, const char *name, bool tagged, Error *err) {
    const TargetList *targets = &plan->options->targets;
    unit.output_count = unit.bundled ? 1 : targets->count;
    unit.outputs = arena_alloc(&plan->arena, unit.output_count, sizeof *unit.outputs);
    if (!unit.outputs)
        return error_no_memory(err);
    for (size_t i = 0; i < unit.output_count; i++)
        unit.outputs[i] = !tagged
                              ? name
                              : arena_printf(&plan->arena, "%s.%s%s", path_without_suffix(&plan->arena, name),
                                             target_file_tag(&targets->items[i]).text,
                                             suffix_for(&unit, &targets->items[i], path_suffix(name)));
    return VECTOR_PUSH(&plan->units, unit) || error_no_memory(err);
}

static const char *depfile_name(Plan *plan, const Unit *unit, const char *name) {
    const DependencyOptions *wanted = &plan->options->dependencies;
    if (!wanted->wanted || wanted->file)
        return wanted->wanted ? wanted->file : NULL;
    if (wanted->only && !plan->folder)
        return plan->options->output ? plan->options->output : "-";
    if (is_stream(name))
        return default_name(plan, unit->inputs, ".d");
    return arena_printf(&plan->arena, "%s.d", path_without_suffix(&plan->arena, name));
}

static bool all_can_make(const Input *inputs, size_t count, Product product) {
    for (size_t i = 0; i < count; i++)
        if (!job_can_make(inputs[i].language, product))
            return false;
    return true;
}

static bool add_intermediate(Plan *plan, const Input *inputs, size_t count, Product product, const char *stem,
                             Error *err) {
    Unit unit = {.inputs = inputs, .input_count = count, .product = product, .quiet = true, .writes = true};
    bool possible =
        all_can_make(inputs, count, product) && (count == 1 || all_can_make(inputs, count, PRODUCT_BITCODE));
    return !possible ||
           add_unit(plan, unit, arena_printf(&plan->arena, "%s%s", stem, product_suffix(product)), true, err);
}

// Each is a job of its own, so asking for them cannot change the real output.
static bool add_intermediates(Plan *plan, const Unit *unit, const char *name, Error *err) {
    static const Product later[] = {PRODUCT_BITCODE, PRODUCT_ASSEMBLY, PRODUCT_OBJECT};
    Arena *arena = &plan->arena;
    const char *stem =
        is_stream(name) ? default_name(plan, unit->inputs, "") : path_without_suffix(arena, name);
    bool ok = true;
    for (size_t i = 0; ok && i < unit->input_count && unit->product != PRODUCT_PREPROCESSED; i++) {
        const char *own = path_name(default_name(plan, &unit->inputs[i], ""));
        ok = add_intermediate(plan, &unit->inputs[i], 1, PRODUCT_PREPROCESSED,
                              unit->input_count == 1 ? stem : path_join(arena, path_folder(arena, stem), own),
                              err);
    }
    for (size_t i = 0; ok && i < COUNT_OF(later) && later[i] < unit->product; i++)
        ok = add_intermediate(plan, unit->inputs, unit->input_count, later[i], stem, err);
    return ok;
}

static bool plan_inputs(Plan *plan, const Input *inputs, size_t count, Error *err) {
    const Options *options = plan->options;
    Unit unit = {.inputs = inputs,
                 .input_count = count,
                 .product = options->dependencies.only ? PRODUCT_PREPROCESSED : options_product(options),
                 .bundled = wants_bundle(options),
                 .writes = !options->dependencies.only && !options->syntax_only};
    const char *name = base_name(plan, &unit);
    unit.depfile = depfile_name(plan, &unit, name);
    bool several = options->targets.count > 1 && !unit.bundled;
    if (several && unit.writes && text_equal(name, "-"))
        return error_usage(err, "several targets cannot share standard output") ||
               error_note(err, "name one target, give -o FILE, or add --bundle");
    return add_unit(plan, unit, name, several && !is_stream(name), err) &&
           (!options->save_temps || add_intermediates(plan, &unit, name, err));
}

typedef struct {
    const char *resolved;
    const char *spelled;
    bool is_output;
} Claim;

typedef VECTOR(Claim) ClaimList;

static int compare_claims(const void *a, const void *b) {
    const Claim *first = a;
    const Claim *second = b;
    int order = strcmp(first->resolved, second->resolved);
    return order != 0 ? order : first->is_output - second->is_output;
}

static void claim(ClaimList *claims, Arena *arena, const char *path, bool is_output) {
    if (path && !is_stream(path))
        arena->failed |= !VECTOR_PUSH(claims, (Claim){path_resolve(arena, path), path, is_output});
}

static void list_claims(ClaimList *claims, Plan *plan) {
    for (size_t i = 0; i < plan->options->inputs.count; i++)
        claim(claims, &plan->arena, plan->options->inputs.items[i].path, false);
    const char *last_depfile = NULL;
    for (size_t i = 0; i < plan->units.count; i++) {
        const Unit *unit = &plan->units.items[i];
        for (size_t j = 0; unit->writes && j < unit->output_count; j++)
            claim(claims, &plan->arena, unit->outputs[j], true);
        // A depfile that the user named is shared by all units.
        if (unit->depfile != last_depfile)
            claim(claims, &plan->arena, unit->depfile, true);
        last_depfile = unit->depfile ? unit->depfile : last_depfile;
    }
}

static bool check_overwrites(Plan *plan, Error *err) {
    ClaimList claims = {0};
    list_claims(&claims, plan);
    if (claims.count > 0)
        qsort(claims.items, claims.count, sizeof *claims.items, compare_claims);
    bool ok = arena_check(&plan->arena, err);
    for (size_t i = 1; ok && i < claims.count; i++) {
        const Claim *before = &claims.items[i - 1];
        const Claim *output = &claims.items[i];
        if (!output->is_output || !text_equal(before->resolved, output->resolved))
            continue;
        if (before->is_output)
            ok = error_usage(err, "two outputs would both be written to '%s'", output->spelled) ||
                 error_note(err, "build inputs of the same name in separate commands, with different -o");
        else
            ok = error_usage(err, "the output '%s' would overwrite the input '%s'", output->spelled,
                             before->spelled) ||
                 error_note(err, "name another output with -o");
    }
    VECTOR_FREE(&claims);
    return ok;
}

static bool check_usage(const Plan *plan, Error *err) {
    const Options *options = plan->options;
    if (options->inputs.count == 0)
        return error_usage(err, "no input files") ||
               error_note(err, "try 'hsacc -mcpu=gfx906 gemm.cl', or --help");
    if (options->dependencies.allow_missing && !options->dependencies.only)
        return error_usage(err, "-MG needs -M or -MM");
    bool text_output = options_product(options) == PRODUCT_PREPROCESSED ||
                       (options->output && !text_equal(options->output, "-"));
    if (builds_each_input(options) && options->inputs.count > 1 && options->output && !plan->folder &&
        !options->dependencies.only && !(is_stream(options->output) && text_output))
        return error_usage(err, "-o '%s' names one file, but each input gets an output of its own",
                           options->output) ||
               error_note(err, "give a folder, as in -o out/");
    return !wants_bundle(options) ||
           bundle_check_targets(options->targets.items, options->targets.count, err);
}

bool plan_make(Plan *plan, const Options *options, Error *err) {
    *plan = (Plan){.options = options, .folder = output_folder(options)};
    if (!check_usage(plan, err) || !consumer_check_options(options, wants_bundle(options), err))
        return false;
    size_t step = builds_each_input(options) ? 1 : options->inputs.count;
    for (size_t i = 0; i < options->inputs.count; i += step)
        if (!plan_inputs(plan, &options->inputs.items[i], step, err))
            return false;
    return check_overwrites(plan, err);
}

void plan_free(Plan *plan) {
    VECTOR_FREE(&plan->units);
    arena_free(&plan->arena);
}
