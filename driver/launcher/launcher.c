#include "launcher/launcher.h"

#include "base/os/file.h"
#include "base/os/interrupt.h"
#include "base/os/parallel.h"
#include "base/os/process.h"
#include "base/text.h"
#include "launcher/device_half.h"
#include "launcher/host_half.h"

typedef struct {
    Launch *launch;
    const LauncherSettings *settings;
    DeviceHalf device;
    HostHalf host;
    const char *folder;
    bool has_host;
} Halves;

static void note_command(const Halves *halves, const StrList *command) {
    if (halves->settings->verbose) {
        text_add_command(&halves->launch->notes, command);
        buffer_add_char(&halves->launch->notes, '\n');
    }
}

// A step that crashes, or cannot be run, is left to the driver, which knows what to say.
static bool run_step(Halves *halves, const DriverStep *step) {
    Launch *launch = halves->launch;
    Error err;
    int ended = 0;
    bool ran;
    if (step->kind == STEP_HOST_COMPILE) {
        note_command(halves, &halves->host.command);
        ran = host_half_finish(&launch->status, &launch->messages, &halves->host, &err);
    } else {
        note_command(halves, &step->command);
        ran = process_run(&ended, &launch->messages, &step->command, NULL, &err) &&
              (ended == 0 || error_set(&err, "'%s' failed", step->command.items[0]));
    }
    return ran ? launch->status == 0 : refuse(&launch->refusal, REFUSAL_UNKNOWN_STEP, err.message);
}

// The host's comes second, so that with two jobs both begin at once.
static void start_half(void *context, size_t index) {
    Halves *halves = context;
    if (halves->has_host && index == 1)
        host_half_start(&halves->host);
    else
        device_half_build(&halves->device, index - (halves->has_host && index > 1), halves->folder);
}

static bool build_halves(Halves *halves, const DriverSteps *steps) {
    Launch *launch = halves->launch;
    DeviceHalf *device = &halves->device;
    if (!device_half_plan(device, steps, halves->settings, &launch->refusal) ||
        !device_half_open(device, halves->settings->toolchain, &launch->refusal))
        return false;
    if (halves->settings->verbose)
        buffer_printf(&launch->notes, "hsacc: note: building the device code with %s\n",
                      compiler_info(device->compiler)->title);
    bool is_compressed = false;
    for (size_t i = 0; i < steps->list.count; i++) {
        const DriverStep *step = &steps->list.items[i];
        is_compressed |= step->kind == STEP_BUNDLE && strlist_contains(&step->command, "-compress");
        if (step->kind == STEP_HOST_COMPILE) {
            host_half_plan(&halves->host, step, halves->folder, device->unit_flag, is_compressed);
            halves->has_host = true;
        }
    }
    parallel_jobs(device->count + halves->has_host, device->parts[0].options.jobs, start_half, halves);
    return device_half_report(device, launch);
}

static void run_steps(Launch *launch, const DriverSteps *steps, const LauncherSettings *settings,
                      const char *folder) {
    Halves halves = {.launch = launch, .settings = settings, .folder = folder};
    buffer_add_bytes(&launch->messages, buffer_bytes(&steps->messages));
    bool ok = build_halves(&halves, steps);
    device_half_free(&halves.device); // and with it the worker's memory
    for (size_t i = 0; ok && i < steps->list.count; i++)
        if (steps->list.items[i].kind == STEP_BUNDLE || steps->list.items[i].kind == STEP_HOST_COMPILE)
            ok = run_step(&halves, &steps->list.items[i]);
    if (halves.has_host)
        host_half_free(&halves.host);
}

bool launcher_run(Launch *launch, const StrList *command, const LauncherSettings *settings, Error *err) {
    Arena arena = {0};
    DriverSteps steps = {0};
    const char *folder = folder_create_temporary(&arena, folder_for_temporaries(&arena), err);
    if (!folder)
        (void)refuse(&launch->refusal, REFUSAL_FAILED, err->message);
    else if (driver_steps_ask(&steps, command, folder, &launch->refusal))
        run_steps(launch, &steps, settings, folder);
    if (folder)
        folder_remove(folder);
    driver_steps_free(&steps);
    arena_free(&arena);
    if (!interrupt_check(err))
        return false;
    refusal_count(&launch->refusal);
    return true;
}

void launch_free(Launch *launch) {
    buffer_free(&launch->messages);
    buffer_free(&launch->notes);
}
