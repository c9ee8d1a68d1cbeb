// Shared by the files behind metadata.h. Each encoding turns one kernel at a time into a tree of
// msgpack_object, so that memory does not grow with the note, and one decoder reads that tree.
#pragma once

#include "format/object/metadata.h"

#include <msgpack.h>

// The most values in one kernel's tree. An argument takes about 15.
enum { METADATA_MAX_VALUES = 1 << 18 };
enum { METADATA_MAX_KERNELS = 1 << 18 };

typedef struct {
    Arena *arena;
    VECTOR(Kernel) kernels;
    VECTOR(const char *) printf_formats;
    bool v2;         // v2's spelling, in which every scalar is a text
    uint64_t offset; // in the code object, of what is being read
    Error *err;
} MetadataReader;

// `start` is the offset of the content in the code object. These four record only the cause of a
// failure, and leave its place in the reader's offset.
bool metadata_read_msgpack(MetadataReader *reader, Bytes content, uint64_t start);
bool metadata_read_yaml(MetadataReader *reader, Bytes content, uint64_t start);

bool metadata_add_kernel(MetadataReader *reader, const msgpack_object *tree);
bool metadata_add_printf(MetadataReader *reader, const msgpack_object *text);

// A whole note as one tree, which lives in the zone and points into the content. False when it is damaged.
bool metadata_unpack_msgpack(msgpack_object *tree, msgpack_zone *zone, Bytes content);

static inline bool metadata_text_is(const msgpack_object *value, const char *text) {
    return value->type == MSGPACK_OBJECT_STR &&
           bytes_equal((Bytes){(const uint8_t *)value->via.str.ptr, value->via.str.size},
                       bytes_of_text(text));
}
