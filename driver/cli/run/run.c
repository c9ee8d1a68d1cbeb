// hsacc run

#include "cli/check_flags.h"
#include "cli/commands.h"
#include "cli/device_flag.h"
#include "cli/print.h"
#include "cli/run/run_stats.h"
#include "cli/signals.h"
#include "runner/run_program.h"
#include "runner/run_timing.h"

#include "base/json.h"
#include "base/text.h"
#include "format/object/demangle.h"
#include "harness/data/typed_arguments.h"

#include <pthread.h>

enum { DEFAULT_TIMEOUT_SECONDS = 60 };

typedef struct {
    uint32_t sizes[3];
    unsigned dimensions; // 0 when not given
} Extent;

typedef struct {
    const char *kernel;
    Extent global, local;
    StrList arguments;
    uint32_t dynamic_lds;
    double timeout;
    DeviceChoice device;
    CheckSettings checking;
    unsigned repeat;
    bool stats, json;
} Settings;

static bool set_extent(void *settings, const Flag *flag, const char *value, Error *err) {
    Extent *extent = (Extent *)((char *)settings + flag->data);
    *extent = (Extent){{1, 1, 1}, 0};
    for (const char *rest = value; extent->dimensions < 3 && is_digit(*rest);) {
        char *end;
        unsigned long long size = strtoull(rest, &end, 10);
        if (size == 0 || size > UINT32_MAX || (*end && *end != ','))
            break;
        extent->sizes[extent->dimensions++] = (uint32_t)size;
        if (!*end)
            return true;
        rest = end + 1;
    }
    return error_usage(err, "%s takes one to three positive sizes, as in 64,64; not '%s'", flag->spelling,
                       value);
}

static bool set_dynamic_lds(void *settings, const Flag *flag, const char *value, Error *err) {
    uint64_t size;
    if (!text_to_unsigned(&size, value, UINT32_MAX))
        return error_usage(err, "%s takes a number of bytes, not '%s'", flag->spelling, value);
    ((Settings *)settings)->dynamic_lds = (uint32_t)size;
    return true;
}

#define AT(field) offsetof(Settings, field)
static const Flag flags[] = {
    {"--kernel", FLAG_EQUALS, flag_set_text, AT(kernel), "NAME", "the kernel, unless the file has only one"},
    {"--global", FLAG_EQUALS, set_extent, AT(global), "X[,Y[,Z]]", "the grid, in work-items"},
    {"--local", FLAG_EQUALS, set_extent, AT(local), "X[,Y[,Z]]",
     "the work-group; the default divides the grid"},
    {"--arg", FLAG_EQUALS, flag_add_to_list, AT(arguments), "ARGUMENT", "the kernel's next argument"},
    {"--dynamic-lds", FLAG_EQUALS, set_dynamic_lds, 0, "BYTES", "for HIP's extern __shared__"},
    {"--timeout", FLAG_EQUALS, flag_set_seconds, AT(timeout), "SECONDS", "the default is 60; 0 is no limit"},
    DEVICE_FLAG(AT(device)),
    {"--repeat", FLAG_EQUALS, flag_set_count, AT(repeat), "N", "then time N more launches"},
    {"--stats", FLAG_ALONE, flag_set_true, AT(stats), NULL, "print instructions by class, waves and speed"},
    {"--json", FLAG_ALONE, flag_set_true, AT(json), NULL, "print JSON"},
    {0},
};

static const Usage usage = {
    "hsacc run FILE --global X[,Y[,Z]] [--arg ARGUMENT...] [FLAG...]",
    "Launches one kernel of a built file or a source. Each ARGUMENT is one of:\n"
    "  64  0.5  1,2,3,4      a scalar or a vector; TYPE:VALUE where the file does not tell the type\n"
    "  in:FILE               a buffer from a .npy or raw file\n"
    "  inout:FILE:OUT        the same, and the result goes to OUT\n"
    "  out:FILE:TYPE[SHAPE]  a buffer of zeros, whose result goes to FILE\n"
    "  local:BYTES  null     local memory; a null pointer\n"
    "  image:ORDER:TYPE:...  an image, then in:, inout: or out:, as in image:RGBA:UNORM_INT8:in:a.npy\n"
    "  sampler:MODE:FILTER   a sampler, as in sampler:CLAMP:LINEAR or sampler:REPEAT:NEAREST:normalized\n"
    "-j sets the simulator's threads. A source is built for -mcpu, or the first GPU, or gfx906.",
    "hsacc run scale.cl --global 64 --arg 2.5 --arg in:x.npy --arg 'out:y.npy:float[64]'"};

typedef struct {
    const Settings *settings;
    const Options *options;
    Arena arena;
    const char *device; // NULL until the launch
    TargetText target;
    const char *kernel;
    bool simulated, is_gpu, used_spirv;
    LaunchResult result;
    Timing timing;
    StrList written, findings;
    pthread_mutex_t print_lock;
    Buffer printed; // with --json, where it would break the document
} Run;

// Only the simulator counts instructions.
static DeviceChoice chosen_device(const Settings *settings) {
    return settings->stats ? CHOOSE_SIMULATOR : settings->device;
}

static Device *open_device(RunProgram *program, const Run *run, Error *err) {
    const Options *options = run->options;
    DeviceChoice choice = chosen_device(run->settings);
    bool ok = device_flag_check(choice, options->toolchain, err) &&
              run_program_open(program, options, choice, &run->settings->checking.checks, err);
    if (program->has_idle_flags)
        print_warning("%s is already built, so the compile flags have no effect",
                      options->inputs.items[0].path);
    print_messages(buffer_text(&program->built.commands));
    print_messages(buffer_text(&program->built.log));
    const SimConfig config = {.target = program->target, .threads = options->jobs, .checks = program->checks};
    return ok ? device_open_choice(choice, config, &program->compiler, err) : NULL;
}

static void receive_print(void *context, Bytes text) {
    Run *run = context;
    pthread_mutex_lock(&run->print_lock);
    if (run->settings->json)
        buffer_add_bytes(&run->printed, text);
    else if (text.size > 0)
        fwrite(text.data, 1, text.size, stdout);
    pthread_mutex_unlock(&run->print_lock);
}

static void receive_finding(void *context, const Finding *finding) {
    Run *run = context;
    print_error(&finding->text);
    strlist_addf(&run->findings, "%s\n%s", finding->text.message, finding->text.note);
}

static Launch describe_launch(const Settings *settings, const TypedArguments *arguments) {
    Launch request = {.dimensions = settings->global.dimensions,
                      .dynamic_lds = settings->dynamic_lds,
                      .arguments = typed_arguments_values(arguments),
                      .argument_count = settings->arguments.count,
                      .timeout_seconds = settings->timeout};
    memcpy(request.grid_size, settings->global.sizes, sizeof request.grid_size);
    memcpy(request.group_size, settings->local.sizes, sizeof request.group_size);
    return request;
}

static bool launch(Run *run, const LoadedKernel *kernel, Launch request, Error *err) {
    const Settings *settings = run->settings;
    request.print = (PrintSink){receive_print, run};
    request.findings = (FindingSink){receive_finding, run};
    bool ok = kernel_run(&run->result, kernel, &request, err);
    fflush(stdout);
    if (!ok && run->result.outcome == LAUNCH_TIMEOUT && err->kind != ERROR_INTERRUPTED)
        return error_note(err, "the limit was %g s; --timeout changes it", settings->timeout);
    return ok;
}

static bool run_kernel(Run *run, Device *device, const LoadedKernel *kernel, Error *err) {
    const Kernel *metadata = loaded_kernel_metadata(kernel);
    StrList sources = {0};
    for (size_t i = 0; i < run->options->inputs.count; i++)
        strlist_add(&sources, run->options->inputs.items[i].path);
    TypedArguments *arguments =
        strlist_check(&sources, err)
            ? typed_arguments_open(device, metadata, &run->settings->arguments, &sources, err)
            : NULL;
    strlist_free(&sources);
    if (!arguments)
        return false;
    run->device = arena_text(&run->arena, device_info(device)->name);
    run->target = target_id(&device_info(device)->target);
    run->kernel = arena_text(&run->arena, demangle(&run->arena, metadata->name));
    run->simulated = device_info(device)->simulated;
    run->is_gpu = device_info(device)->is_gpu;
    Launch request = describe_launch(run->settings, arguments);
    unsigned repeat = run->settings->repeat;
    bool ok = launch(run, kernel, request, err) && typed_arguments_save(&run->written, arguments, err) &&
              (repeat == 0 || timing_measure(&run->timing, device, kernel, &request, repeat, err));
    typed_arguments_close(arguments);
    return ok;
}

static bool run_file(Run *run, Error *err) {
    RunProgram program = {0};
    Device *device = open_device(&program, run, err);
    Module *module = device ? module_open(device, program.bytes, (PrintSink){receive_print, run}, err) : NULL;
    const LoadedKernel *kernel = module ? module_find_kernel(module, run->settings->kernel, err) : NULL;
    if (device && !kernel)
        (void)error_context(err, "%s", run->options->inputs.items[0].path);
    if (module && !kernel && !run->settings->kernel)
        (void)error_note(err, "--kernel names the one to run");
    run->used_spirv = module && module_used_spirv(module);
    bool ok = kernel && run_kernel(run, device, kernel, err);
    module_close(module);
    device_close(device);
    run_program_close(&program);
    return ok;
}

// `failure` is NULL after a success.
static bool print_document(const Run *run, const Error *failure, Error *err) {
    return buffer_check(&run->printed, err) &&
           print_json(json_pack("{si sb so so ss sf so so so so sb so sb so}", "version", 1, "ok", !failure,
                                "kernel", json_text(run->kernel), "device", json_text(run->device), "target",
                                run->target.text, "seconds", run->result.seconds, "stats",
                                run->is_gpu ? json_null() : stats_json(&run->result), "printed",
                                json_text(buffer_text(&run->printed)), "outputs",
                                json_text_array(&run->written), "error",
                                failure ? json_text(failure->message) : json_null(), "simulated",
                                run->simulated, "timing", timing_json(&run->timing), "used_spirv",
                                run->used_spirv, "findings", json_text_array(&run->findings)),
                      err);
}

static bool run_and_report(const Settings *settings, const Options *options, Error *err) {
    Run run = {.settings = settings, .options = options, .print_lock = PTHREAD_MUTEX_INITIALIZER};
    bool ok = run_file(&run, err) && arena_check(&run.arena, err);
    Error second;
    if (run.device && settings->json)
        ok = print_document(&run, ok ? NULL : err, ok ? err : &second) && ok;
    else if (ok)
        print_note("ran %s on %s%s", run.kernel, run.device, run.used_spirv ? ", compiled from SPIR-V" : "");
    if (run.device && !ok)
        (void)error_note(err, "the device was %s", run.device);
    if (ok && settings->stats && !settings->json)
        stats_print(&run.result);
    if (ok && settings->repeat && !settings->json)
        timing_print(&run.timing);
    buffer_free(&run.printed);
    strlist_free(&run.written);
    strlist_free(&run.findings);
    arena_free(&run.arena);
    return ok;
}

static bool check_request(const Settings *settings, const Options *options, Error *err) {
    if (options->inputs.count == 0)
        return error_usage(err, "no file to run") || error_note(err, "for example: %s", usage.example);
    if (settings->global.dimensions == 0)
        return error_usage(err,
                           "no grid given: --global takes the number of work-items, as in --global 64,64");
    if (settings->local.dimensions > settings->global.dimensions)
        return error_usage(err, "--local has more dimensions than --global");
    if (settings->stats && settings->device == CHOOSE_GPU)
        return error_usage(
                   err, "--stats counts instructions on the simulator, so it cannot go with --device=gpu") ||
               error_note(err, "--repeat times a kernel on a GPU");
    return strlist_check(&settings->arguments, err);
}

ExitStatus command_run(const StrList *arguments) {
    Settings settings = {.timeout = DEFAULT_TIMEOUT_SECONDS};
    Options options = {0};
    Error err;
    bool ok = COMMAND_PARSE(&usage, arguments, &err, {flags, &settings}, {check_flags, &settings.checking},
                            {options_code_flags, &options}, {options_input_flags, &options}) &&
              options_finish(&options, &err) && check_request(&settings, &options, &err) &&
              check_flags_settle(&settings.device, &settings.checking, &err) && signals_defer(&err) &&
              run_and_report(&settings, &options, &err);
    strlist_free(&settings.arguments);
    options_free(&options);
    return finish(ok, &err);
}
