// Choosing how each part is written: in words where the assembler gives its bytes for them, else in numbers.
#pragma once

#include "reassemble/source/source.h"
#include "toolchain/compiler.h"

// Sets the outline's `as_numbers` and `as_directive` flags, and the heading's `states_version`.
bool forms_choose(Outline *outline, SourceHeading *heading, Compiler *compiler, Error *err);
