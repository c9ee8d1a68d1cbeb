#include "harness/description/macro_reference.h"

#include "base/text.h"

static const char *macro_value(const StrList *macros, const char *name, size_t length) {
    const char *value = NULL;
    for (size_t i = 0; macros && i < macros->count; i++) {
        const char *defined = text_after(macros->items[i], "-D");
        const char *flag = defined ? defined : text_after(macros->items[i], "-U");
        if (flag && strcspn(flag, "=") == length && strncmp(flag, name, length) == 0)
            value = !defined ? NULL : flag[length] ? flag + length + 1 : "1";
    }
    return value;
}

// `name` follows the "${", and `end` is the "}".
static bool add_reference(Buffer *out, const char *name, const char *end, const StrList *macros, Error *err) {
    int length = 0;
    while (is_word_char(name[length]))
        length++;
    const char *fallback = text_after(name + length, ":-");
    if (!end || length == 0 || (!fallback && name + length != end))
        return error_set(err, "expected ${NAME} or ${NAME:-DEFAULT}, not '${%.40s'", name);
    const char *value = macro_value(macros, name, (size_t)length);
    if (!value && !fallback)
        return error_set(err, "no -D flag or matrix gives %.*s a value", length, name) ||
               error_note(err, "give one, or write a default, as in ${%.*s:-16}", length, name);
    buffer_add(out, value ? value : fallback, value ? strlen(value) : (size_t)(end - fallback));
    return true;
}

bool macro_references_expand(Buffer *out, const char *text, const StrList *macros, Error *err) {
    for (const char *start; (start = strstr(text, "${"));) {
        const char *end = strchr(start, '}');
        buffer_add(out, text, (size_t)(start - text));
        if (!add_reference(out, start + 2, end, macros, err))
            return false;
        text = end + 1;
    }
    buffer_add(out, text, strlen(text) + 1);
    return buffer_check(out, err);
}
