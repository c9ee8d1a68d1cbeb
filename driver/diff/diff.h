// Why two files of GPU code differ.
#pragma once

#include "diff/diff_list.h"
#include "format/target/target.h"

typedef struct {
    const char *name; // for messages
    Bytes bytes;
} DiffFile;

typedef struct {
    // When there are any, only their images are compared, and the containers are not. A feature that a
    // target leaves out matches every setting.
    TargetList targets;
    const char *toolchain; // for decode_open_compiler
} DiffOptions;

// Adds to `list`, which the caller frees after a failure too: nothing when what is compared has the same
// bytes, and otherwise at least one difference. A missing disassembler is a note, not an error.
bool diff_files(DiffList *list, const DiffFile files[DIFF_SIDES], const DiffOptions *options, Error *err);
