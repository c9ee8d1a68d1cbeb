// Which of a group's images a device gets. `inspect --for` and the loader both ask here.
#pragma once

#include "format/container/container.h"

// Better fits come later.
typedef enum {
    FIT_NONE,
    FIT_AFTER_COMPILE, // SPIR-V
    FIT_GENERIC,
    FIT_EXACT, // the device's own processor
} FitKind;

typedef struct {
    FitKind kind;
    unsigned rank;    // orders fits of one kind; higher is better
    char reason[160]; // why it does not fit, for FIT_NONE
} Fit;

// The environment variable that makes a device take a bundle's SPIR-V and nothing else, or NULL. As in HIP,
// it leaves a bare code object alone.
const char *select_spirv_forced_by(void);

// A device always has each of its features on or off. Where `device` leaves one out, only code that
// runs either way fits.
Fit select_fit(const Image *image, const Target *device);
// The best image, and of equals the first; NULL when none fits.
const Image *select_image(const ImageGroup *group, const Target *device);
// The best bitcode, object or SPIR-V to link for `target`, or NULL. What is already linked comes last.
const Image *select_link_input(const ImageGroup *group, const Target *target);
// Appends why an image is not the `chosen` one, which may be NULL.
void select_explain(Buffer *out, const Image *image, const Image *chosen, const Target *device);
