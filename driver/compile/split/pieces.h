// Compiling the pieces of a module side by side, or finding them in the cache.
#pragma once

#include "compile/pipeline.h"
#include "ir/split/partition.h"

typedef struct {
    JobResult made; // the object, the messages and what was read
    Facts read;
    bool is_done, was_stored;
    double seconds;
} PieceResult;

// Fills a zeroed result for each piece, which the caller frees after a failure too. Then `*failed` is the
// first piece that cannot be compiled.
bool pieces_compile(PieceResult *results, size_t *failed, Pipeline *pipeline, const Partition *partition,
                    Error *err);
