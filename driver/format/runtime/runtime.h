// What the programs that load code objects can take: ROCm's releases, and MGPUSim.
#pragma once

#include "format/container/container.h"

typedef enum { RUNTIME_NONE, RUNTIME_ROCM, RUNTIME_MGPUSIM } RuntimeKind;

typedef struct {
    RuntimeKind kind;
    unsigned major, minor; // of ROCm
    char name[24];         // "rocm-5.2"
    bool defines_symbols;  // the program defines what a code object lacks before loading it
} Runtime;

// "mgpusim", or "rocm-MAJOR.MINOR" from 4.0 on; anything else is an ERROR_USAGE.
bool runtime_parse(Runtime *runtime, const char *text, Error *err);

// Appends each reason why the runtime cannot load this image from its group, as "cause: what to change".
// None means that it can. False only when the image is damaged.
bool runtime_check(StrList *problems, const Runtime *runtime, const ImageGroup *group, const Image *image,
                   Error *err);
// The same without the reasons of loadable.h, which hold for every release.
bool runtime_check_release(StrList *problems, const Runtime *runtime, const ImageGroup *group,
                           const Image *image, Error *err);

// The parts of runtime_check that can be asked before there is any code.
void runtime_check_packing(StrList *problems, const Runtime *runtime, const ImageGroup *group);
void runtime_check_target(StrList *problems, const Runtime *runtime, const Target *target);

// The code objects that a runtime takes for one target.
typedef struct {
    unsigned oldest_version, newest_version;
    unsigned best_version; // 0 when any of them serves
    bool linked;
} RuntimeForm;

// Meaningful for a target that passes runtime_check_target.
RuntimeForm runtime_form(const Runtime *runtime, const Target *target);
