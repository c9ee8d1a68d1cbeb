// The program that a test file is about: a source to build, or a file that is built already.
#pragma once

#include "base/os/file_map.h"
#include "build/pins/toolset.h"
#include "harness/description/description.h"
#include "harness/reference/reference.h"
#include "runner/checked_build.h"

typedef struct {
    TestDescription description;
    Language language; // LANGUAGE_NONE for a prebuilt file
    FileMap prebuilt;
    TargetList prebuilt_targets; // of its machine code
    bool has_spirv;
} Program;

// Fills a zeroed program, which the caller frees after a failure too. `macros` is for description_read_with.
// `built`, unless it is NULL, is tested in place of the program that the tests name.
bool program_read(Program *program, const char *test_path, const StrList *macros, const char *built,
                  Error *err);
void program_free(Program *program);

// Builds a source with the command's flags and then its own. The command's -O wins. Fills a zeroed result.
// When the program is at fault, the error is an ERROR_USAGE for its flags, or has no message (see task_run).
// For `facts` and `checks`, see checked_build_complete.
bool program_build(TaskResult *result, SourceFacts *facts, SimChecks *checks, const Program *program,
                   const Options *command, Toolset *toolset, const Target *target, bool via_spirv,
                   Error *err);
// Builds an OpenCL source for the reference device, with those flags that any OpenCL compiler takes.
ReferenceProgram *program_build_reference(const Program *program, const Options *command,
                                          Reference *reference, Error *err);
