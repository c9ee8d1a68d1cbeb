// One device's launches, run in order by a thread of their own.
#pragma once

#include "loader/loader.h"

#include <hsacc/hsacc.h>

typedef struct LaunchQueue LaunchQueue;

LaunchQueue *launch_queue_open(Error *err);
// Runs what is still queued. Accepts NULL.
void launch_queue_close(LaunchQueue *queue);

// Copies the launch, with `arguments` in place of its own.
hsacc_status launch_queue_add(LaunchQueue *queue, const LoadedKernel *kernel, const Launch *launch,
                              const hsacc_argument *arguments);

typedef enum { FAILURE_IGNORE, FAILURE_REPORT, FAILURE_COLLECT } FailureUse;

// Waits for the launches so far. None runs after a failure, until that is collected.
hsacc_status launch_queue_wait(LaunchQueue *queue, FailureUse use);
