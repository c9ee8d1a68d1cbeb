// Compiling SPIR-V for a device that has no code of its own.
#pragma once

#include "device/device.h"
#include "disasm/decode.h"

// Borrows the choice. Callers that want the same module for the same target and toolchain share one compile,
// for as long as any of them holds it. After that the result cache has it. A failure carries the compiler's
// log in its notes.
SpirvCompiler fallback_with(CompilerChoice *choice);
