// The steps that compare one pair of code objects. Private to diff*.c.
#pragma once

#include "diff/diff.h"
#include "format/object/metadata.h"
#include "toolchain/compiler.h"

typedef struct {
    Target target;
    Compiler *compiler; // NULL when no toolchain decodes the target
} DiffDecoder;

// Shared by all pairs, so that each toolchain is opened once and the work has one limit.
typedef struct {
    const char *toolchain;
    VECTOR(DiffDecoder) opened;
    size_t decoded_size;
} DiffDecoders;

typedef struct {
    DiffList *list;
    Arena *scratch;
    DiffDecoders *decoders;
    const char *image; // Difference.image
    size_t first;      // where this pair's differences start in the list
    const char *file_name[DIFF_SIDES];
    const CodeObject *object[DIFF_SIDES];
    Metadata metadata[DIFF_SIDES];
} DiffPair;

bool diff_kernels(const DiffPair *pair, Error *err);
bool diff_code(const DiffPair *pair, Error *err);
// Comes last, since it leaves out what the others have explained.
bool diff_sections(const DiffPair *pair, Error *err);

void diff_decoders_close(DiffDecoders *decoders);
