#include "base/json.h"

// Jansson is the judge of what is valid.
static size_t valid_character_length(const char *text) {
    size_t most = strnlen(text, 4);
    for (size_t length = 1; length <= most; length++) {
        json_t *character = json_stringn(text, length);
        bool valid = character != NULL;
        json_decref(character);
        if (valid)
            return length;
    }
    return 0;
}

json_t *json_text(const char *text) {
    json_t *string = json_string(text);
    if (string)
        return string;
    Buffer mended = {0};
    while (*text) {
        size_t length = valid_character_length(text);
        buffer_add_bytes(&mended,
                         length > 0 ? (Bytes){(const uint8_t *)text, length} : bytes_of_text("\xef\xbf\xbd"));
        text += length > 0 ? length : 1;
    }
    string = mended.failed ? NULL : json_string(buffer_text(&mended));
    buffer_free(&mended);
    return string;
}

json_t *json_text_unless_empty(const char *text) {
    return text && *text ? json_text(text) : json_null();
}

json_t *json_text_array(const StrList *texts) {
    json_t *array = json_array();
    for (size_t i = 0; i < texts->count; i++)
        json_array_append_new(array, json_text(texts->items[i]));
    return array;
}
