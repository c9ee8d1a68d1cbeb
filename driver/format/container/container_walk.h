// What the parts of container_walk share. Not for use outside them.
#pragma once

#include "format/container/container.h"
#include "format/container/container_entry.h"

typedef struct {
    GroupVisitor *visit;
    void *context;
    size_t group_count;
    bool visitor_failed;
    // Where the walk stands. A step that fails leaves it there, for the message.
    Buffer place;
    unsigned depth;
    uint64_t held; // bytes that are decompressed at this moment
    unsigned compression_version;
    const char *compression;
} Walk;

// Adds a step to the place. Returns the length that buffer_truncate goes back to.
size_t walk_enter(Walk *walk, Bytes name);
// Visits the entries as one group, and then the containers among them.
bool walk_entries(Walk *walk, GroupKind kind, const ContainerEntry *entries, size_t count, Error *err);

// Each of these starts with a magic of its own, and its header gives its size.
typedef struct {
    const char *magic;
    // `bytes` may go on past the `size` that it takes.
    bool (*walk)(Walk *walk, size_t *size, Bytes bytes, Error *err);
} Piece;

enum { PIECE_COUNT = 4 };
extern const Piece walk_pieces[PIECE_COUNT];

// Walks the piece at `offset` in the area that the place names.
bool walk_piece(Walk *walk, size_t *size, const Piece *piece, Bytes area, size_t offset, Error *err);
// An area that holds nothing but pieces and the zeros between them.
bool walk_sequence(Walk *walk, Bytes area, Error *err);
// An ELF object, library or program for the host.
bool walk_host(Walk *walk, Bytes bytes, Error *err);
// Any file. One with no GPU code is no error here.
bool walk_file(Walk *walk, Bytes bytes, Error *err);
// Whether the bytes start a bundle, a compressed bundle or an offload binary.
bool walk_is_offload_container(Bytes bytes);
