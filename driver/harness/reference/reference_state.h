// What the parts of the OpenCL reference share: opening, building and running.
#pragma once

#include "harness/reference/opencl_api.h"
#include "harness/reference/reference.h"

#include <pthread.h>

enum { REFERENCE_NAME_SIZE = 256 };

struct Reference {
    OpenClApi cl;
    ClHandle device, context, queue;
    pthread_mutex_t lock; // one build or run at a time: the device uses every core for each
    char name[2 * REFERENCE_NAME_SIZE + 2];
};

struct ReferenceProgram {
    Reference *reference;
    ClHandle handle;
};

// Turns an OpenCL status into an error. `step` completes "the OpenCL reference cannot".
bool reference_check(int32_t status, const char *step, Error *err);

bool reference_make_image(ClHandle *image, const Reference *reference, const ImageShape *shape, void *content,
                          Error *err);
bool reference_read_image(void *content, const Reference *reference, ClHandle image, const ImageShape *shape,
                          Error *err);
bool reference_make_sampler(ClHandle *sampler, const Reference *reference, const SamplerMode *mode,
                            Error *err);
