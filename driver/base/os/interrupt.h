// Lets a program's signal handler stop long work, which then unwinds through its normal error path
// and so cleans up after itself. A program that never calls interrupt_enable is never interrupted.
#pragma once

#include "base/error.h"

// Call once, before any thread starts.
bool interrupt_enable(Error *err);
// Safe in a signal handler.
void interrupt_request(void);
// False, with an ERROR_INTERRUPTED, once an interrupt was requested.
bool interrupt_check(Error *err);
// Blocks until `fd` can be read. False when an interrupt came first.
bool interrupt_wait_readable(int fd, Error *err);
