// Compiling SPIR-V for a device that has no code of its own.
#pragma once

#include "loader/device.h"

typedef struct Fallback Fallback;

// Callers that want the same module for the same target and toolchain share one compile, for as long as any
// of them holds it. After that the result cache has it. A failure carries the compiler's log in its notes.
Fallback *fallback_acquire(const Device *device, Bytes spirv, Error *err);
// Accepts NULL.
void fallback_release(Fallback *fallback);
const CodeObject *fallback_object(const Fallback *fallback);
