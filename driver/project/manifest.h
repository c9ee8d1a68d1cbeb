// hsacc.json: kernels, with their sources, flags, targets and a matrix of macros.
#pragma once

#include "base/os/json_file.h"
#include "options/options.h"
#include "project/budget.h"

#define MANIFEST_FILE_NAME "hsacc.json"
enum { MANIFEST_VERSION = 1, MOST_OUTPUTS = 1000000 };

typedef enum { FORM_HSACO, FORM_BUNDLE, FORM_COMPRESSED_BUNDLE } OutputForm;

// A macro and its values.
typedef struct {
    const char *name;
    const json_t *values; // a list, as it was written
    const char **texts;   // each as the compiler sees it
    size_t count;
} Axis;

// For each axis, which of its values match; NULL stands for all.
typedef struct {
    const bool **matches;
} Exclusion;

// A variant is a number below `size`, in which the last axis counts fastest.
typedef struct {
    VECTOR(Axis) axes;
    VECTOR(Exclusion) exclusions;
    size_t size;
} Matrix;

typedef struct {
    JsonPlace place;
    const char *name;
    Options flags; // with the sources as its inputs
    TargetList targets;
    OutputForm form;
    Matrix matrix;
    Budget budget; // its own limits over the manifest's
} ManifestKernel;

typedef struct {
    Arena arena;
    JsonPlace top;
    const char *folder;
    Options flags;
    TargetList targets;
    Budget budget;
    VECTOR(ManifestKernel) kernels;
} Manifest;

// Fills a zeroed manifest, which the caller frees after a failure too.
bool manifest_read(Manifest *manifest, const char *path, Error *err);
void manifest_free(Manifest *manifest);

// Reads a kernel's "matrix" and "exclude".
bool matrix_read(Matrix *matrix, JsonPlace kernel, Error *err);
// Which of the axis's values the variant has.
size_t matrix_choice(const Matrix *matrix, size_t variant, size_t axis);
bool matrix_excludes(const Matrix *matrix, size_t variant);
