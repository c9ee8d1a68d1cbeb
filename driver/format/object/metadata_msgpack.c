// The MessagePack note of v3 and later. msgpack-c allocates whatever count a list claims before it
// reads one element, so each value is measured here before msgpack-c sees it.
#include "format/object/metadata_reader.h"

typedef enum { SHAPE_SCALAR, SHAPE_LIST, SHAPE_MAP } Shape;

// What the first bytes of a value say.
typedef struct {
    Shape shape;
    uint64_t children; // two for each pair of a map
} Head;

typedef struct {
    MetadataReader *reader;
    Bytes content;
    uint64_t start;
    size_t at;
    msgpack_zone zone;
} Cursor;

enum {
    FIX_MAP = 0x80,
    FIX_LIST = 0x90,
    FIX_TEXT = 0xa0,
    FIRST_TAG = 0xc0,
    UNUSED_TAG = 0xc1,
    NEGATIVE = 0xe0
};

// From FIRST_TAG on: the size of the length that follows the tag, and the bytes that it leaves out.
static const struct {
    uint8_t length_size, fixed_size;
    Shape shape;
} tags[NEGATIVE - FIRST_TAG] = {
    // clang-format off
    {0, 0, SHAPE_SCALAR}, {0, 0, SHAPE_SCALAR}, {0, 0, SHAPE_SCALAR}, {0, 0, SHAPE_SCALAR}, // nil, -, bool
    {1, 0, SHAPE_SCALAR}, {2, 0, SHAPE_SCALAR}, {4, 0, SHAPE_SCALAR},                       // bin
    {1, 1, SHAPE_SCALAR}, {2, 1, SHAPE_SCALAR}, {4, 1, SHAPE_SCALAR},                       // ext
    {0, 4, SHAPE_SCALAR}, {0, 8, SHAPE_SCALAR},                                             // float
    {0, 1, SHAPE_SCALAR}, {0, 2, SHAPE_SCALAR}, {0, 4, SHAPE_SCALAR}, {0, 8, SHAPE_SCALAR}, // uint
    {0, 1, SHAPE_SCALAR}, {0, 2, SHAPE_SCALAR}, {0, 4, SHAPE_SCALAR}, {0, 8, SHAPE_SCALAR}, // int
    {0, 2, SHAPE_SCALAR}, {0, 3, SHAPE_SCALAR}, {0, 5, SHAPE_SCALAR}, {0, 9, SHAPE_SCALAR}, // fixext
    {0, 17, SHAPE_SCALAR},
    {1, 0, SHAPE_SCALAR}, {2, 0, SHAPE_SCALAR}, {4, 0, SHAPE_SCALAR},                       // str
    {2, 0, SHAPE_LIST},   {4, 0, SHAPE_LIST},   {2, 0, SHAPE_MAP},    {4, 0, SHAPE_MAP},
    // clang-format on
};

static bool fail_at(Cursor *cursor, size_t at, const char *cause) {
    cursor->reader->offset = cursor->start + at;
    return error_set(cursor->reader->err, "%s", cause);
}

// Moves past a scalar, or to the first child of a list or map.
static inline bool take_head(Head *head, Cursor *cursor) {
    size_t at = cursor->at, left = cursor->content.size - at;
    if (left == 0)
        return fail_at(cursor, at, "the note ends where a value should start");
    const uint8_t *bytes = cursor->content.data + at;
    uint8_t tag = bytes[0];
    uint64_t size = 1, length = 0;
    Shape shape = SHAPE_SCALAR;
    if (tag >= FIX_TEXT && tag < FIRST_TAG) {
        length = tag - FIX_TEXT;
    } else if (tag >= FIX_MAP && tag < FIX_TEXT) {
        shape = tag < FIX_LIST ? SHAPE_MAP : SHAPE_LIST;
        length = tag & 0xf;
    } else if (tag == UNUSED_TAG) {
        return fail_at(cursor, at, "the byte 0xc1 is not MessagePack");
    } else if (tag >= FIRST_TAG && tag < NEGATIVE) {
        size_t length_size = tags[tag - FIRST_TAG].length_size;
        for (size_t i = 1; i <= length_size && i < left; i++)
            length = length << 8 | bytes[i];
        size += length_size + tags[tag - FIRST_TAG].fixed_size;
        shape = tags[tag - FIRST_TAG].shape;
    }
    *head = (Head){shape, shape == SHAPE_SCALAR ? 0 : length << (shape == SHAPE_MAP)};
    size += shape == SHAPE_SCALAR ? length : 0;
    if (size + head->children > left)
        return fail_at(cursor, at, "a value claims more than the rest of the note holds");
    cursor->at += size;
    return true;
}

static bool skip_value(Cursor *cursor, uint64_t max_values) {
    size_t at = cursor->at;
    for (uint64_t seen = 0, known = 1; seen < known; seen++) {
        Head head = {0};
        if (!take_head(&head, cursor))
            return false;
        known += head.children;
        if (known > max_values)
            return fail_at(cursor, at, "an entry has too many values");
    }
    return true;
}

// The tree lasts until the next call.
static bool take_tree(msgpack_object *tree, Cursor *cursor) {
    size_t at = cursor->at, used = 0;
    if (!skip_value(cursor, METADATA_MAX_VALUES))
        return false;
    cursor->reader->offset = cursor->start + at;
    msgpack_zone_clear(&cursor->zone);
    const char *data = (const char *)cursor->content.data + at;
    return msgpack_unpack(data, cursor->at - at, &used, &cursor->zone, tree) == MSGPACK_UNPACK_SUCCESS ||
           fail_at(cursor, at, "an entry is nested too deeply");
}

static bool read_list(Cursor *cursor, bool (*add)(MetadataReader *, const msgpack_object *)) {
    size_t at = cursor->at;
    Head head = {0};
    if (!take_head(&head, cursor))
        return false;
    if (head.shape != SHAPE_LIST)
        return fail_at(cursor, at, "the kernels or printf formats are not a list");
    for (uint64_t i = 0; i < head.children; i++) {
        msgpack_object tree;
        if (!take_tree(&tree, cursor) || !add(cursor->reader, &tree))
            return false;
    }
    return true;
}

static bool read_root(Cursor *cursor) {
    Head head = {0};
    if (!take_head(&head, cursor))
        return false;
    if (head.shape != SHAPE_MAP)
        return fail_at(cursor, 0, "the note is not a MessagePack map");
    bool ok = true;
    for (uint64_t i = 0; ok && i < head.children; i += 2) {
        msgpack_object key;
        if (!take_tree(&key, cursor))
            return false;
        if (metadata_text_is(&key, "amdhsa.kernels"))
            ok = read_list(cursor, metadata_add_kernel);
        else if (metadata_text_is(&key, "amdhsa.printf"))
            ok = read_list(cursor, metadata_add_printf);
        else
            ok = skip_value(cursor, cursor->content.size);
    }
    // A count that is too small would otherwise lose kernels in silence.
    for (; ok && cursor->at < cursor->content.size; cursor->at++)
        if (cursor->content.data[cursor->at] != 0)
            return fail_at(cursor, cursor->at, "the note goes on after its map has ended");
    return ok;
}

bool metadata_read_msgpack(MetadataReader *reader, Bytes content, uint64_t start) {
    enum { ZONE_SIZE = 32 * 1024 }; // holds a usual kernel, so that clearing it frees nothing
    Cursor cursor = {.reader = reader, .content = content, .start = start};
    if (!msgpack_zone_init(&cursor.zone, ZONE_SIZE))
        return error_no_memory(reader->err);
    bool ok = read_root(&cursor);
    msgpack_zone_destroy(&cursor.zone);
    return ok;
}

bool metadata_unpack_msgpack(msgpack_object *tree, msgpack_zone *zone, Bytes content) {
    Error ignored;
    MetadataReader reader = {.err = &ignored};
    Cursor cursor = {.reader = &reader, .content = content};
    size_t used = 0;
    return skip_value(&cursor, content.size) && msgpack_unpack((const char *)content.data, content.size,
                                                               &used, zone, tree) == MSGPACK_UNPACK_SUCCESS;
}
