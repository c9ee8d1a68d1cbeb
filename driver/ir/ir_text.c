#include "ir/ir_text.h"

#include "base/text.h"

static bool is_name_char(char c) {
    return is_word_char(c) || c == '.' || c == '$' || c == '-';
}

const char *ir_token_end(const char *at) {
    const char *end = at + (*at == '%' || *at == '@');
    if (*end == '"') {
        end = strchrnul(end + 1, '"');
        return end + (*end != '\0');
    }
    while (is_name_char(*end))
        end++;
    return end > at || !*at ? end : at + 1;
}

// Stops at `wanted`, at the closing bracket or at the end.
static const char *scan(const char *at, const char *wanted) {
    for (size_t depth = 0; *at; at = ir_token_end(at)) {
        if (depth == 0 && wanted && text_starts_with(at, wanted))
            break;
        if (strchr("([{<", *at))
            depth++;
        else if (strchr(")]}>", *at) && depth-- == 0)
            break;
    }
    return at;
}

const char *ir_find(const char *at, const char *wanted) {
    at = scan(at, wanted);
    return text_starts_with(at, wanted) ? at : NULL;
}

const char *ir_after_bracket(const char *open) {
    return ir_token_end(scan(ir_token_end(open), NULL));
}

Bytes ir_name(const char *at) {
    return at ? ir_span(at, ir_token_end(at)) : bytes_of_text("");
}

bool ir_next_item(Bytes *item, const char **rest) {
    if (!**rest || !strchr("({,", **rest))
        return false;
    const char *start = *rest + 1 + strspn(*rest + 1, " ");
    *rest = scan(start, ",");
    *item = ir_span(start, *rest);
    return item->size > 0;
}
