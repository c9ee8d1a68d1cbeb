// The device code of a wrapped command: one task for each step that would compile some.
#pragma once

#include "build/task.h"
#include "launcher/driver_steps.h"
#include "launcher/launcher.h"

typedef struct {
    Options options;
    Product product;
    const char *output; // where the later steps look for it
    TaskResult result;
    Error error; // of ERROR_NONE after a success
} DevicePart;

typedef struct {
    Arena arena;
    DevicePart *parts;
    size_t count;
    const char *resource_folder; // of the compiler
    const char *unit_flag;       // -cuid=, for the host's half too; or NULL
    Compiler *compiler;
} DeviceHalf;

// Fills a zeroed half, which borrows the steps and is freed after a refusal too.
bool device_half_plan(DeviceHalf *half, const DriverSteps *steps, const LauncherSettings *settings,
                      Refusal *refusal);
// Finds the toolchain whose LLVM is the compiler's.
bool device_half_open(DeviceHalf *half, const char *choice, Refusal *refusal);
// Builds one part and writes it. `folder` holds the driver's temporary files. Several may be built at once.
void device_half_build(DeviceHalf *half, size_t index, const char *folder);
// After all of them: adds to the launch's texts, and refuses if one has failed.
bool device_half_report(DeviceHalf *half, Launch *launch);
void device_half_free(DeviceHalf *half);
