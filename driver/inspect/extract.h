// Writing the device code of any container to files of its own.
#pragma once

#include "base/arena.h"
#include "format/container/container.h"

typedef struct {
    StrList files; // "-" is standard input
    const char *folder;
    // Empty takes everything. A target takes its processor's entries, but for those that set one of its
    // features the other way. Each must take something.
    TargetList targets;
} ExtractRequest;

typedef struct {
    const char *path; // FOLDER/STEM[.GROUP].TARGET[.REPEAT].SUFFIX
    const char *file; // the input, borrowed from the request
    const char *place;
    const char *entry;
    ImageKind kind;
    Target target;
    size_t size;
} ExtractedFile;

typedef struct {
    VECTOR(ExtractedFile) files; // in the order of the inputs and their entries
    Arena arena;
} Extraction;

// No output takes its name until all inputs are read, all bytes are written and all names are checked.
// The result starts zeroed, and is to be freed after a failure too.
bool extract_files(Extraction *result, const ExtractRequest *request, Error *err);
void extraction_free(Extraction *result);
