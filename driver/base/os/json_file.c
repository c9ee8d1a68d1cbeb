#include "base/os/json_file.h"

#include "base/os/file.h"
#include "base/text.h"

#include <stdlib.h>

JsonPlace json_place_key(JsonPlace object, const char *key) {
    return (JsonPlace){json_object_get(object.value, key), object.file,
                       arena_printf(object.arena, "%s%s%s", object.where, *object.where ? "." : "", key),
                       object.arena};
}

JsonPlace json_place_item(JsonPlace array, size_t index) {
    return (JsonPlace){json_array_get(array.value, index), array.file,
                       arena_printf(array.arena, "%s[%zu]", array.where, index), array.arena};
}

bool json_place_blame(JsonPlace place, Error *err) {
    if (err->kind == ERROR_USAGE)
        err->kind = ERROR_FAILED;
    return error_context(err, "%s%s%s", place.file, *place.where ? ": " : "", place.where);
}

static bool check_kind(JsonPlace place, JsonKind kind, Error *err) {
    static const struct {
        json_type type;
        const char *name;
    } kinds[] = {
        [JSON_TEXT] = {JSON_STRING, "a string in quotes"},
        [JSON_TEXTS] = {JSON_ARRAY, "a list of strings, as in [\"a\", \"b\"]"},
        [JSON_WHOLE_NUMBER] = {JSON_INTEGER, "a whole number without quotes"},
        [JSON_SWITCH] = {JSON_TRUE, "true or false"},
        [JSON_LIST] = {JSON_ARRAY, "a list in [ ]"},
        [JSON_MAP] = {JSON_OBJECT, "an object in { }"},
    };
    if ((json_is_false(place.value) ? JSON_TRUE : json_typeof(place.value)) != kinds[kind].type)
        return json_place_error(place, err, "expected %s", kinds[kind].name);
    for (size_t i = 0; kind == JSON_TEXTS && i < json_array_size(place.value); i++)
        if (!check_kind(json_place_item(place, i), JSON_TEXT, err))
            return false;
    return true;
}

static bool report_unknown_key(JsonPlace object, const char *name, const JsonKey *keys, Error *err) {
    Suggestion suggestion = {.typed = name};
    const char *known = "comment";
    for (const JsonKey *key = keys; key->name; key++) {
        suggestion_offer(&suggestion, key->name);
        known = arena_printf(object.arena, "%s, %s", known, key->name);
    }
    (void)json_place_error(object, err, "unknown key '%s'", name);
    return suggestion.best ? error_note(err, "did you mean '%s'?", suggestion.best)
                           : error_note(err, "the keys here are: %s", known);
}

bool json_place_check(JsonPlace object, const JsonKey *keys, Error *err) {
    if (!check_kind(object, JSON_MAP, err))
        return false;
    for (void *at = json_object_iter(object.value); at; at = json_object_iter_next(object.value, at)) {
        const char *name = json_object_iter_key(at);
        const JsonKey *key = keys;
        while (key->name && !text_equal(key->name, name))
            key++;
        if (!key->name && !text_equal(name, "comment"))
            return report_unknown_key(object, name, keys, err);
        if (key->name && !check_kind(json_place_key(object, name), key->kind, err))
            return false;
    }
    for (const JsonKey *key = keys; key->name; key++)
        if (key->required && !json_object_get(object.value, key->name))
            return json_place_error(object, err, "the key '%s' is missing", key->name);
    return true;
}

static bool check_version(JsonPlace top, unsigned newest, Error *err) {
    JsonPlace place = json_place_key(top, "version");
    if (!place.value)
        return json_place_error(top, err, "the key 'version' is missing") ||
               error_note(err, "add \"version\": %u", newest);
    if (!check_kind(place, JSON_WHOLE_NUMBER, err))
        return false;
    json_int_t version = json_integer_value(place.value);
    if (version > newest)
        return json_place_error(top, err, "it has format version %lld, and this hsacc reads up to %u",
                                version, newest) ||
               error_note(err, "use a newer hsacc");
    return version >= 1 || json_place_error(place, err, "versions count from 1");
}

static json_t *parse(const char *text, json_error_t *problem) {
    json_t *document = json_loads(text, JSON_REJECT_DUPLICATES, problem);
    if (document || json_error_code(problem) != json_error_invalid_utf8)
        return document;
    Buffer mended = {0};
    json_add_as_utf8(&mended, text, STRAY_IS_LATIN_1);
    document = mended.failed ? NULL : json_loads(buffer_text(&mended), JSON_REJECT_DUPLICATES, problem);
    buffer_free(&mended);
    return document;
}

bool json_file_read(JsonPlace *top, Arena *arena, const char *path, unsigned newest, Error *err) {
    *top = (JsonPlace){NULL, path, "", arena};
    Buffer text = {0};
    json_error_t problem;
    bool ok = file_read_text(&text, path, err);
    if (ok)
        top->value = parse(buffer_text(&text), &problem);
    buffer_free(&text);
    if (ok && !top->value)
        return error_set(err, "%s:%d:%d: %s", path, problem.line, problem.column, problem.text) ||
               error_note(
                   err, "%s",
                   json_error_code(&problem) == json_error_duplicate_key
                       ? "give each key once"
                       : "JSON has no comments and no comma after a last item; a \"comment\" key is allowed");
    return ok && check_kind(*top, JSON_MAP, err) && check_version(*top, newest, err);
}

bool json_file_write(const char *path, const json_t *document, Error *err) {
    char *dump = json_dumps(document, JSON_INDENT(2));
    if (!dump)
        return error_no_memory(err);
    Buffer text = {0};
    buffer_printf(&text, "%s\n", dump);
    bool ok = buffer_check(&text, err) && file_write(path, buffer_bytes(&text), err);
    buffer_free(&text);
    free(dump);
    return ok;
}
