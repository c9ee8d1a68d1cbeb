// Reading a versioned JSON file that people edit, with errors that name the line or the key.
#pragma once

#include "base/arena.h"
#include "base/json.h"

// A value with the way to it, for messages. It borrows from the document.
typedef struct {
    json_t *value; // NULL for a key that is absent
    const char *file;
    const char *where; // "toolchains[0].name"; "" for the whole
    Arena *arena;
} JsonPlace;

typedef enum { JSON_TEXT, JSON_TEXTS, JSON_WHOLE_NUMBER, JSON_SWITCH, JSON_LIST, JSON_MAP } JsonKind;

// A table of these ends in a row of zeros.
typedef struct {
    const char *name;
    JsonKind kind;
    bool required;
} JsonKey;

// Reads an object whose "version" is from 1 to `newest`. The caller releases `top->value`, after a failure
// too.
bool json_file_read(JsonPlace *top, Arena *arena, const char *path, unsigned newest, Error *err);
// Writes atomically, indented, with the keys in their order.
bool json_file_write(const char *path, const json_t *document, Error *err);

JsonPlace json_place_key(JsonPlace object, const char *key);
JsonPlace json_place_item(JsonPlace array, size_t index);
// Checks that the value is an object with these keys and no others. "comment" is allowed everywhere.
bool json_place_check(JsonPlace object, const JsonKey *keys, Error *err);
// Puts the file and key before an error that is already set. A mistake in a file is failed work, not wrong
// usage. Returns false.
bool json_place_blame(JsonPlace place, Error *err);
#define json_place_error(place, err, ...) (error_set(err, __VA_ARGS__) || json_place_blame(place, err))
