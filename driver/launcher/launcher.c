#include "launcher/launcher.h"

#include <sys/wait.h>

#include "base/os/file.h"
#include "base/os/interrupt.h"
#include "base/os/process.h"
#include "base/text.h"
#include "launcher/device_half.h"

// A step that crashes, or cannot be started, is left to the driver, which knows what to say.
static bool run_step(Launch *launch, const DriverStep *step, const char *unit_flag, bool is_verbose) {
    StrList command = {0};
    for (size_t i = 0; i < step->command.count; i++) {
        const char *argument = step->command.items[i];
        strlist_add(&command, unit_flag && text_starts_with(argument, "-cuid=") ? unit_flag : argument);
    }
    if (is_verbose) {
        text_add_command(&launch->notes, &command);
        buffer_add_char(&launch->notes, '\n');
    }
    Error err;
    int status;
    bool has_ended = process_run(&status, &launch->messages, &command, NULL, &err) &&
                     (WIFEXITED(status) || error_set(&err, "'%s' crashed", command.items[0]));
    strlist_free(&command);
    if (!has_ended)
        return refuse(&launch->refusal, REFUSAL_UNKNOWN_STEP, err.message);
    launch->status = WEXITSTATUS(status);
    return launch->status == 0;
}

static void run_steps(Launch *launch, const DriverSteps *steps, const LauncherSettings *settings) {
    DeviceHalf half = {0};
    Arena arena = {0};
    buffer_add_bytes(&launch->messages, buffer_bytes(&steps->messages));
    bool ok = device_half_plan(&half, steps, settings, &launch->refusal) &&
              device_half_build(&half, launch, settings);
    const char *unit_flag = half.unit_flag ? arena_text(&arena, half.unit_flag) : NULL;
    device_half_free(&half); // and with it the worker's memory
    for (size_t i = 0; ok && i < steps->list.count; i++) {
        const DriverStep *step = &steps->list.items[i];
        if (step->kind == STEP_BUNDLE || step->kind == STEP_HOST_COMPILE)
            ok = run_step(launch, step, unit_flag, settings->verbose);
    }
    arena_free(&arena);
}

bool launcher_run(Launch *launch, const StrList *command, const LauncherSettings *settings, Error *err) {
    Arena arena = {0};
    DriverSteps steps = {0};
    const char *folder = folder_create_temporary(&arena, folder_for_temporaries(&arena), err);
    if (!folder)
        (void)refuse(&launch->refusal, REFUSAL_FAILED, err->message);
    else if (driver_steps_ask(&steps, command, folder, &launch->refusal))
        run_steps(launch, &steps, settings);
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
