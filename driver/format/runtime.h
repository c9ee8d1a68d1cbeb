// What the programs that load code objects can take: ROCm's releases, and MGPUSim.
#pragma once

#include "format/container.h"

typedef enum { RUNTIME_NONE, RUNTIME_ROCM, RUNTIME_MGPUSIM } RuntimeKind;

typedef struct {
    RuntimeKind kind;
    unsigned major, minor; // of ROCm
    char name[24];         // "rocm-5.2"
} Runtime;

// "mgpusim", or "rocm-MAJOR.MINOR" from 4.0 on; anything else is an ERROR_USAGE.
bool runtime_parse(Runtime *runtime, const char *text, Error *err);

// Appends each reason why the runtime cannot load this image from its group, as "cause: what to change".
// None means that it can. False only when the image is damaged.
bool runtime_check(StrList *problems, const Runtime *runtime, const ImageGroup *group, const Image *image, Error *err);
