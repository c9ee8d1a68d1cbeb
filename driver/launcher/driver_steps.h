// The commands that clang's driver would run, as it lists them for -###.
#pragma once

#include "base/buffer.h"
#include "base/strlist.h"
#include "base/vector.h"
#include "launcher/refusal.h"

typedef enum {
    STEP_OTHER,
    STEP_DEVICE_COMPILE,
    STEP_DEVICE_LINK,
    STEP_HOST_COMPILE,
    STEP_BUNDLE,
} StepKind;

typedef struct {
    StepKind kind;
    StrList command;
    // Of a compile: the driver's own arguments, once hipcc, response files, configuration files and -Xarch
    // have had their say.
    StrList driver_arguments;
} DriverStep;

typedef struct {
    VECTOR(DriverStep) list;
    Buffer messages; // the driver's own warnings
} DriverSteps;

// Asks the compiler, which names its temporary files inside `folder`. The caller frees the zeroed steps after
// a refusal too.
bool driver_steps_ask(DriverSteps *steps, const StrList *command, const char *folder, Refusal *refusal);
// Reads the answer. Any text is safe to pass.
bool driver_steps_read(DriverSteps *steps, Bytes printed);
void driver_steps_free(DriverSteps *steps);

// The argument after the last such flag, or NULL.
const char *command_value(const StrList *command, const char *flag);
// The last argument that begins so, or NULL.
const char *command_find(const StrList *command, const char *start);
