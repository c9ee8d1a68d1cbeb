#include "launcher/device_half.h"

#include "base/message.h"
#include "base/os/file.h"
#include "base/os/jobserver.h"
#include "base/os/path.h"
#include "base/text.h"
#include "launcher/device_options.h"

static size_t count_steps(const DriverSteps *steps, StepKind kind) {
    size_t count = 0;
    for (size_t i = 0; i < steps->list.count; i++)
        count += steps->list.items[i].kind == kind;
    return count;
}

// The host's step writes the depfile, so there must be one if that is wanted.
static bool check_shape(const DriverSteps *steps, Refusal *refusal) {
    if (count_steps(steps, STEP_DEVICE_COMPILE) == 0)
        return refuse(refusal, REFUSAL_NO_DEVICE_CODE, "");
    size_t hosts = count_steps(steps, STEP_HOST_COMPILE);
    bool fits = hosts <= 1 && count_steps(steps, STEP_BUNDLE) <= 1;
    for (size_t i = 0; i < steps->list.count; i++) {
        const DriverStep *step = &steps->list.items[i];
        const char *output = command_value(&step->driver_arguments, "-o");
        const char *depfile = command_value(&step->command, "-dependency-file");
        if (step->kind == STEP_OTHER)
            return refuse(refusal, REFUSAL_NOT_A_COMPILE, step->command.items[0]);
        fits &= (step->kind != STEP_HOST_COMPILE || command_value(&step->command, "-o")) &&
                (!depfile || (hosts == 1 && !text_equal(depfile, "-"))) &&
                !(output && text_equal(output, "-"));
    }
    return fits || refuse(refusal, REFUSAL_NOT_A_COMPILE, "");
}

// An object goes straight on to its link, and with -fgpu-rdc bitcode to the bundler.
static bool find_output(DevicePart *part, const DriverSteps *steps, size_t index, Refusal *refusal) {
    const StrList *command = &steps->list.items[index].command;
    const DriverStep *next = index + 1 < steps->list.count ? &steps->list.items[index + 1] : NULL;
    const char *output = command_value(command, "-o");
    bool is_linked =
        output && next && next->kind == STEP_DEVICE_LINK && strlist_contains(&next->command, output);
    bool is_relocatable = strlist_contains(command, "-fgpu-rdc");
    if (!strlist_contains(command, "-emit-obj") && !strlist_contains(command, "-emit-llvm-bc"))
        return refuse(refusal, REFUSAL_NOT_A_COMPILE, "");
    part->product = is_linked ? PRODUCT_CODE_OBJECT : PRODUCT_BITCODE;
    part->output = is_linked ? command_value(&next->command, "-o") : output;
    bool is_known = is_linked ? !is_relocatable && strlist_contains(command, "-emit-obj")
                              : is_relocatable && strlist_contains(command, "-emit-llvm-bc");
    return (is_known && part->output && !command_find(command, "-flto") &&
            !strlist_contains(command, "--offload-new-driver")) ||
           refuse(refusal, REFUSAL_UNKNOWN_STEP, "its device code takes another way to the bundle");
}

// The ID keeps the symbols of one object from clashing with another's. clang's own hashes all arguments, so a
// further target would change every target's code.
static const char *choose_unit_flag(Arena *arena, const DriverStep *step, const Options *options) {
    const char *flag = command_find(&step->command, "-cuid="),
               *output = command_value(&step->driver_arguments, "-o");
    if (!flag || command_find(&step->driver_arguments, "-cuid="))
        return flag;
    Hasher hasher = hasher_start();
    hasher_add_text(&hasher, "source", path_resolve(arena, options->inputs.items[0].path));
    hasher_add_text(&hasher, "output", path_resolve(arena, output ? output : "."));
    hasher_add_list(&hasher, "macros", &options->macros);
    return arena_printf(arena, "-cuid=%.16s", hasher_finish(&hasher).hex);
}

// As a make within make would, which gets no share of the jobs.
static unsigned choose_jobs(const LauncherSettings *settings) {
    return settings->jobs == 0 && jobserver_is_withheld() ? 1 : settings->jobs;
}

static void apply_settings(Options *options, const DeviceHalf *half, const LauncherSettings *settings) {
    options->unit_flag = half->unit_flag;
    options->jobs = choose_jobs(settings);
    options->verbose = settings->verbose;
    options->time_report = settings->time_report;
    options->no_cache = settings->no_cache;
    options->no_shortcuts = settings->no_shortcuts;
    options->split_kernels = !settings->no_split_kernels;
}

bool device_half_plan(DeviceHalf *half, const DriverSteps *steps, const LauncherSettings *settings,
                      Refusal *refusal) {
    if (!check_shape(steps, refusal))
        return false;
    half->parts = arena_alloc(&half->arena, count_steps(steps, STEP_DEVICE_COMPILE), sizeof *half->parts);
    if (!half->parts)
        return refuse(refusal, REFUSAL_FAILED, "out of memory");
    size_t links = 0;
    for (size_t i = 0; i < steps->list.count; i++) {
        const DriverStep *step = &steps->list.items[i];
        if (step->kind != STEP_DEVICE_COMPILE)
            continue;
        DevicePart *part = &half->parts[half->count++];
        if (!find_output(part, steps, i, refusal) || !device_options_read(&part->options, step, refusal))
            return false;
        if (!text_equal(part->options.inputs.items[0].path, half->parts[0].options.inputs.items[0].path))
            return refuse(refusal, REFUSAL_NOT_A_COMPILE, "");
        if (half->count == 1) {
            half->resource_folder = command_value(&step->command, "-resource-dir");
            half->unit_flag = choose_unit_flag(&half->arena, step, &part->options);
        }
        apply_settings(&part->options, half, settings);
        links += part->product == PRODUCT_CODE_OBJECT;
    }
    return (links == count_steps(steps, STEP_DEVICE_LINK) && half->resource_folder) ||
           refuse(refusal, REFUSAL_UNKNOWN_STEP, "");
}

// Two programs that share clang's own headers come from one build of LLVM.
static bool try_toolchain(DeviceHalf *half, const Toolchain *toolchain) {
    Error ignored; // a broken installation must not hide a good one
    half->compiler = compiler_open(toolchain, &ignored);
    const char *own = half->compiler ? compiler_info(half->compiler)->resource_folder : NULL;
    if (own && text_equal(path_resolve(&half->arena, own), path_resolve(&half->arena, half->resource_folder)))
        return true;
    compiler_close(half->compiler);
    half->compiler = NULL;
    return false;
}

bool device_half_open(DeviceHalf *half, const char *choice, Refusal *refusal) {
    ToolchainList known = {0};
    Toolchain first;
    Error err;
    if (!toolchain_discover(&known, &half->arena, &err) ||
        !toolchain_select_among(&first, &half->arena, choice, &known, &err)) {
        VECTOR_FREE(&known);
        return refuse(refusal, REFUSAL_OTHER_LLVM, err.message);
    }
    bool found = try_toolchain(half, &first);
    for (size_t i = 0; !found && !toolchain_choice(choice) && i < known.count; i++)
        found = !text_equal(known.items[i].prefix, first.prefix) && try_toolchain(half, &known.items[i]);
    VECTOR_FREE(&known);
    return found || refuse(refusal, REFUSAL_OTHER_LLVM, half->resource_folder);
}

void device_half_build(DeviceHalf *half, size_t index, const char *folder) {
    DevicePart *part = &half->parts[index];
    Arena arena = {0};
    const Task task = {&part->options, part->options.inputs.items, 1, part->options.targets.items[0],
                       part->product};
    if (task_run(&part->result, half->compiler, &task, &part->error) &&
        (!path_is_inside(part->output, folder) ||
         folder_create(path_folder(&arena, part->output), &part->error)) &&
        file_write(part->output, buffer_bytes(&part->result.output), &part->error))
        part->error.kind = ERROR_NONE;
    arena_free(&arena);
}

bool device_half_report(DeviceHalf *half, Launch *launch) {
    for (size_t i = 0; i < half->count; i++) {
        const DevicePart *part = &half->parts[i];
        buffer_add_bytes(&launch->notes, buffer_bytes(&part->result.commands));
        buffer_add_bytes(&launch->messages, buffer_bytes(&part->result.log));
        Bytes logged = log_first_error(buffer_bytes(&part->result.log));
        if (part->error.kind != ERROR_NONE)
            return refuse(&launch->refusal, REFUSAL_FAILED,
                          part->error.in_log ? arena_text_n(&half->arena, logged.data, logged.size)
                                             : part->error.message);
    }
    buffer_add_bytes(&launch->notes, buffer_bytes(&half->parts[0].result.cache_warning));
    return true;
}

void device_half_free(DeviceHalf *half) {
    for (size_t i = 0; i < half->count; i++) {
        task_result_free(&half->parts[i].result);
        options_free(&half->parts[i].options);
    }
    compiler_close(half->compiler);
    arena_free(&half->arena);
    *half = (DeviceHalf){0};
}
