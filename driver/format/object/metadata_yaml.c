// The YAML note of v2. It is read event by event, since libyaml's own loader has no limit on nesting.
#include "format/object/metadata_reader.h"

#include <yaml.h>

enum { MAX_DEPTH = 32 };

typedef struct {
    MetadataReader *reader;
    uint64_t start;
    yaml_parser_t parser;
    yaml_event_t event;
    Arena trees;
    size_t value_count; // in `trees`
} Parser;

static bool advance(Parser *parser) {
    yaml_event_delete(&parser->event);
    const yaml_parser_t *yaml = &parser->parser;
    if (yaml_parser_parse(&parser->parser, &parser->event)) {
        parser->reader->offset = parser->start + parser->event.start_mark.index;
        return true;
    }
    parser->reader->offset =
        parser->start + (yaml->error == YAML_READER_ERROR ? yaml->problem_offset : yaml->problem_mark.index);
    return error_set(parser->reader->err, "bad YAML: %s", yaml->problem ? yaml->problem : "out of memory");
}

static bool take_tree(msgpack_object *tree, Parser *parser, unsigned depth);

static bool keep_children(msgpack_object *tree, Parser *parser, const msgpack_object *children,
                          size_t count) {
    if (tree->type == MSGPACK_OBJECT_ARRAY) {
        msgpack_object *items = arena_alloc(&parser->trees, count, sizeof *items);
        for (size_t i = 0; items && i < count; i++)
            items[i] = children[i];
        tree->via.array = (msgpack_object_array){(uint32_t)count, items};
    } else {
        msgpack_object_kv *pairs = arena_alloc(&parser->trees, count / 2, sizeof *pairs);
        for (size_t i = 0; pairs && i < count / 2; i++)
            pairs[i] = (msgpack_object_kv){children[2 * i], children[2 * i + 1]};
        tree->via.map = (msgpack_object_map){(uint32_t)(count / 2), pairs};
    }
    return arena_check(&parser->trees, parser->reader->err);
}

static bool take_children(msgpack_object *tree, Parser *parser, yaml_event_type_t end, unsigned depth) {
    VECTOR(msgpack_object) children = {0};
    bool ok = advance(parser);
    while (ok && parser->event.type != end) {
        msgpack_object child;
        ok = take_tree(&child, parser, depth + 1) &&
             (VECTOR_PUSH(&children, child) || error_no_memory(parser->reader->err));
    }
    ok = ok && keep_children(tree, parser, children.items, children.count);
    VECTOR_FREE(&children);
    return ok;
}

// Takes the value that starts at the current event. Its texts end in a NUL. A tree of depth 0 lasts
// until the next one.
static bool take_tree(msgpack_object *tree, Parser *parser, unsigned depth) {
    Error *err = parser->reader->err;
    if (depth == 0) {
        arena_free(&parser->trees);
        parser->value_count = 0;
    }
    if (depth > MAX_DEPTH)
        return error_set(err, "an entry is nested too deeply");
    if (++parser->value_count > METADATA_MAX_VALUES)
        return error_set(err, "an entry has too many values");
    switch (parser->event.type) {
    case YAML_SCALAR_EVENT:
        tree->type = MSGPACK_OBJECT_STR;
        tree->via.str.size = (uint32_t)parser->event.data.scalar.length;
        tree->via.str.ptr = arena_text_n(&parser->trees, parser->event.data.scalar.value, tree->via.str.size);
        return arena_check(&parser->trees, err) && advance(parser);
    case YAML_SEQUENCE_START_EVENT:
        tree->type = MSGPACK_OBJECT_ARRAY;
        return take_children(tree, parser, YAML_SEQUENCE_END_EVENT, depth) && advance(parser);
    case YAML_MAPPING_START_EVENT:
        tree->type = MSGPACK_OBJECT_MAP;
        return take_children(tree, parser, YAML_MAPPING_END_EVENT, depth) && advance(parser);
    default: return error_set(err, "a YAML alias stands where a value should");
    }
}

static bool read_list(Parser *parser, bool (*add)(MetadataReader *, const msgpack_object *)) {
    MetadataReader *reader = parser->reader;
    if (parser->event.type != YAML_SEQUENCE_START_EVENT)
        return error_set(reader->err, "the kernels or printf formats are not a list");
    bool ok = advance(parser);
    while (ok && parser->event.type != YAML_SEQUENCE_END_EVENT) {
        uint64_t offset = reader->offset;
        msgpack_object tree;
        if (!take_tree(&tree, parser, 0))
            return false;
        uint64_t next = reader->offset;
        ok = add(reader, &tree);
        reader->offset = ok ? next : offset;
    }
    return ok && advance(parser);
}

static bool read_root(Parser *parser) {
    do {
        if (!advance(parser))
            return false;
    } while (parser->event.type == YAML_STREAM_START_EVENT ||
             parser->event.type == YAML_DOCUMENT_START_EVENT);
    if (parser->event.type != YAML_MAPPING_START_EVENT)
        return error_set(parser->reader->err, "the note is not a YAML map");
    bool ok = advance(parser);
    while (ok && parser->event.type != YAML_MAPPING_END_EVENT) {
        msgpack_object key, unused;
        if (!take_tree(&key, parser, 0))
            return false;
        if (metadata_text_is(&key, "Kernels"))
            ok = read_list(parser, metadata_add_kernel);
        else if (metadata_text_is(&key, "Printf"))
            ok = read_list(parser, metadata_add_printf);
        else
            ok = take_tree(&unused, parser, 0);
    }
    return ok;
}

bool metadata_read_yaml(MetadataReader *reader, Bytes content, uint64_t start) {
    while (content.size > 0 && content.data[content.size - 1] == '\0')
        content.size--;
    if (content.size == 0)
        return error_set(reader->err, "the note is empty");
    Parser parser = {.reader = reader, .start = start};
    if (!yaml_parser_initialize(&parser.parser))
        return error_no_memory(reader->err);
    yaml_parser_set_input_string(&parser.parser, content.data, content.size);
    bool ok = read_root(&parser);
    yaml_event_delete(&parser.event);
    yaml_parser_delete(&parser.parser);
    arena_free(&parser.trees);
    return ok;
}
