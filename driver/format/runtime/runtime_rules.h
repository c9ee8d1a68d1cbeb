// What runtime.c asks of each kind of runtime.
#pragma once

#include "format/runtime/runtime.h"

typedef struct {
    void (*check_packing)(StrList *problems, const Runtime *runtime, const ImageGroup *group);
    void (*check_target)(StrList *problems, const Runtime *runtime, const Target *target);
    bool (*check_image)(StrList *problems, const Runtime *runtime, const ImageGroup *group,
                        const Image *image, Error *err);
    RuntimeForm (*form)(const Runtime *runtime, const Target *target);
} RuntimeRules;

extern const RuntimeRules rocm_rules;
extern const RuntimeRules mgpusim_rules;
