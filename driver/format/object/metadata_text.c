#include "format/object/metadata_text.h"

#include "base/text.h"
#include "format/object/metadata_reader.h"

#include <inttypes.h>
#include <strings.h>

enum { NOTE_METADATA = 32, INDENT = 2 };

// Whether YAML and the assembler, which sees the line first, both take it for just this text.
static bool is_plain(Bytes text) {
    static const char *const other_values[] = {"y",     "n",    "yes", "no",  "on",       "off",  "true",
                                               "false", "null", "inf", "nan", "infinity", ".inf", ".nan"};
    size_t first = text.size > 0 && text.data[0] == '.';
    if (first >= text.size || is_digit(text.data[first]) || !is_word_char(text.data[first]) ||
        bytes_start_with(text, ".end_"))
        return false;
    for (size_t i = 0; i < text.size; i++)
        if (!is_word_char(text.data[i]) && text.data[i] != '.')
            return false;
    for (size_t i = 0; i < COUNT_OF(other_values); i++)
        if (text.size == strlen(other_values[i]) &&
            strncasecmp((const char *)text.data, other_values[i], text.size) == 0)
            return false;
    return true;
}

// LLVM guesses the type of a quoted value too, unless it is tagged.
static void add_text(Buffer *out, Bytes text, bool tagged) {
    if (is_plain(text)) {
        buffer_add_bytes(out, text);
        return;
    }
    buffer_add_text(out, tagged ? "!str \"" : "\"");
    for (size_t i = 0; i < text.size; i++) {
        uint8_t c = text.data[i];
        if (c < ' ' || c == '\177')
            buffer_printf(out, "\\x%02x", c);
        else
            buffer_printf(out, "%s%c", c == '"' || c == '\\' ? "\\" : "", c);
    }
    buffer_add_char(out, '"');
}

static Bytes text_of(const msgpack_object *value) {
    return (Bytes){(const uint8_t *)value->via.str.ptr, value->via.str.size};
}

static bool takes_lines(const msgpack_object *value) {
    return (value->type == MSGPACK_OBJECT_ARRAY && value->via.array.size > 0) ||
           (value->type == MSGPACK_OBJECT_MAP && value->via.map.size > 0);
}

static bool add_scalar(Buffer *out, const msgpack_object *value) {
    if (value->type == MSGPACK_OBJECT_STR)
        add_text(out, text_of(value), true);
    else if (value->type == MSGPACK_OBJECT_POSITIVE_INTEGER)
        buffer_printf(out, "%" PRIu64, value->via.u64);
    else if (value->type == MSGPACK_OBJECT_NEGATIVE_INTEGER)
        buffer_printf(out, "%" PRId64, value->via.i64);
    else if (value->type == MSGPACK_OBJECT_BOOLEAN)
        buffer_add_text(out, value->via.boolean ? "true" : "false");
    else if (value->type == MSGPACK_OBJECT_ARRAY || value->type == MSGPACK_OBJECT_MAP)
        buffer_add_text(out, value->type == MSGPACK_OBJECT_MAP ? "{}" : "[]");
    else
        return false;
    buffer_add_char(out, '\n');
    return true;
}

static bool add_key(Buffer *out, const msgpack_object_kv *pair, int column) {
    if (pair->key.type != MSGPACK_OBJECT_STR)
        return false;
    add_text(out, text_of(&pair->key), false);
    if (takes_lines(&pair->val))
        buffer_printf(out, ":\n%*s", column + INDENT, "");
    else
        buffer_add_text(out, ": ");
    return true;
}

// The first line is already indented to `column`. msgpack-c has limited the depth.
static bool add_value(Buffer *out, const msgpack_object *value, int column) {
    if (!takes_lines(value))
        return add_scalar(out, value);
    bool is_map = value->type == MSGPACK_OBJECT_MAP, ok = true;
    for (uint32_t i = 0; ok && i < (is_map ? value->via.map.size : value->via.array.size); i++) {
        buffer_printf(out, "%*s%s", i > 0 ? column : 0, "", is_map ? "" : "- ");
        ok = (!is_map || add_key(out, &value->via.map.ptr[i], column)) &&
             add_value(out, is_map ? &value->via.map.ptr[i].val : &value->via.array.ptr[i], column + INDENT);
    }
    return ok;
}

bool metadata_add_yaml(Buffer *out, const ElfNote *note) {
    msgpack_zone zone;
    if (note->type != NOTE_METADATA || !bytes_equal(note->owner, bytes_of_text("AMDGPU")))
        return false;
    if (!msgpack_zone_init(&zone, MSGPACK_ZONE_CHUNK_SIZE))
        return false;
    size_t earlier = out->size;
    msgpack_object tree;
    buffer_add_text(out, "---\n");
    bool ok = metadata_unpack_msgpack(&tree, &zone, note->content) && tree.type == MSGPACK_OBJECT_MAP &&
              add_value(out, &tree, 0);
    buffer_add_text(out, "...\n");
    if (!ok)
        buffer_truncate(out, earlier);
    msgpack_zone_destroy(&zone);
    return ok;
}
