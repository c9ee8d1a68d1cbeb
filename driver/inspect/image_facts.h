// All that `hsacc inspect` says about one image, and its two renderings.
#pragma once

#include "format/container/select.h"
#include "format/object/metadata.h"
#include "format/runtime/runtime.h"
#include "format/spirv/spirv.h"
#include "record/record.h"

#include <jansson.h>

typedef struct {
    const Target *device;   // or NULL
    const Runtime *runtime; // or NULL
    bool with_kernels;
} Questions;

typedef struct {
    const char *file;
    const ImageGroup *group;
    const Image *image;
    const Questions *questions;
    Metadata metadata;
    SpirvModule spirv; // its words are NULL for other code
    Record record;
    Buffer command;       // that rebuilds it
    Buffer record_damage; // why the record cannot be read

    bool chosen; // for the device
    FitKind fit;
    Buffer verdict;   // how it fits, or why it is not chosen
    StrList refusals; // why HIP would not load the chosen image, unless a runtime is asked about
    StrList problems; // for the runtime
} ImageFacts;

// `chosen` is select_image's answer for the group. The caller frees the facts after a failure too.
bool image_facts_gather(ImageFacts *facts, const char *file, const ImageGroup *group, const Image *image,
                        const Image *chosen, const Questions *questions, Error *err);
void image_facts_free(ImageFacts *facts);

void image_facts_add_text(Buffer *out, const ImageFacts *facts);
// An entry of "objects". NULL when memory ran out.
json_t *image_facts_json(const ImageFacts *facts);

static inline bool kernel_uses_hostcall(const Kernel *kernel) {
    return kernel_find_argument(kernel, "hidden_hostcall_buffer") != NULL;
}
