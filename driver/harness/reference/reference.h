// Expected values from the same source on an OpenCL device, such as PoCL.
#pragma once

#include "harness/description/description.h"

typedef struct Reference Reference;
typedef struct ReferenceProgram ReferenceProgram;

// Opens libOpenCL at run time. The error says what to install. May be used from several threads at once.
Reference *reference_open(Error *err);
// Accepts NULL.
void reference_close(Reference *reference);
// For reports: "PoCL: pthread-znver3".
const char *reference_name(const Reference *reference);

// `flags` are for the OpenCL compiler: -D, -I, -cl-std and the like.
ReferenceProgram *reference_build(Reference *reference, const TestDescription *description,
                                  const StrList *flags, Error *err);
// Accepts NULL.
void reference_program_free(ReferenceProgram *program);
// Fills outputs[i], one for each of the case's arguments, with the final content of each buffer. A buffer
// with no input starts as `fill` bytes.
bool reference_run(Buffer *outputs, ReferenceProgram *program, const TestCase *test, uint8_t fill,
                   Error *err);
