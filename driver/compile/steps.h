// The steps that pipelines are made of.
#pragma once

#include "compile/pipeline.h"

// A relocatable object on its way to the linker.
typedef struct {
    const char *name; // the input that it came from, for messages
    Bytes content;
} LinkInput;

typedef VECTOR(Source) SourceList;

// Appends the entry for the job's target from each bundle in a file that container_is_wrapper accepts.
bool step_unbundle(SourceList *sources, Pipeline *pipeline, const Source *file, Error *err);

// OpenCL C or HIP, with the device libraries, in one optimiser pass, to any product up to an object.
// Also preprocesses assembly.
bool step_compile(Buffer *output, Pipeline *pipeline, const Source *source, Product product, Error *err);
// OpenCL C or HIP to bitcode or IR text that is not optimised and lacks the libraries.
bool step_front_end(Buffer *output, Pipeline *pipeline, const Source *source, Product product, Error *err);
// Sets source->words for an OpenCL source, when they can be had.
void step_list_words(Source *source, Pipeline *pipeline);
// Sets source->mends_printf, after step_list_words.
void step_find_printf(Source *source, Pipeline *pipeline);

// Links sources, IR and bitcode into one module and compiles that, so that the registers and stack that
// a kernel needs for a call into another file are known exactly. `closed` says that nothing else will be
// linked to the result.
bool step_compile_together(Buffer *output, Pipeline *pipeline, const Source *sources, size_t count,
                           Product product, bool closed, Error *err);

// IR text with all that it needs linked in, and not yet optimised.
typedef struct {
    Buffer ir;
    Language language; // whose libraries and defaults apply
} ClosedModule;

// As step_compile and step_compile_together. The order of the definitions may depend on shortcuts.
bool step_close(ClosedModule *closed, Pipeline *pipeline, const Source *source, Error *err);
bool step_close_together(ClosedModule *closed, Pipeline *pipeline, const Source *sources, size_t count,
                         Error *err);
// Compiles each kernel by itself, and links them. After a piece has failed, the job has no process.
bool step_split(Buffer *output, bool *piece_failed, Pipeline *pipeline, const ClosedModule *closed,
                Error *err);

// Replaces each SPIR-V module among the sources with IR text for the job's target.
bool step_from_spirv(Source *sources, size_t count, Pipeline *pipeline, Error *err);
// Makes the product of a job for the target spirv64.
bool step_to_spirv(Buffer *output, Pipeline *pipeline, const Source *sources, size_t count, Error *err);

bool step_assemble(Buffer *output, Pipeline *pipeline, const Source *source, Error *err);
bool step_link(Buffer *output, Pipeline *pipeline, const LinkInput *parts, size_t count, Error *err);
// Checks an object, or a linked one, against the job's target and version. `name` is for messages.
bool step_check_object(Pipeline *pipeline, const char *name, Bytes content, bool linked, Error *err);
