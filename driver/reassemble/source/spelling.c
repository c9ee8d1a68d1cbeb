// Names and texts come from a file, and must stay names and texts.

#include "reassemble/source/writer.h"

#include "base/text.h"

#include <inttypes.h>

static bool is_control(uint8_t c) {
    return c < ' ' || c == '\177';
}

// The outline has no name that would need an escape, which assemblers do not agree on.
void add_name(Buffer *out, const char *name) {
    bool is_plain = !is_digit(name[name[0] == '.']) && !text_equal(name, ".");
    for (const char *at = name; *at; at++)
        is_plain = is_plain && (is_word_char(*at) || *at == '.');
    buffer_printf(out, is_plain ? "%s" : "\"%s\"", name);
}

void add_comment_text(Buffer *out, const char *text) {
    for (; *text; text++)
        buffer_add_char(out, is_control((uint8_t)*text) ? '?' : *text);
}

void add_string(Buffer *out, Bytes text) {
    buffer_add_char(out, '"');
    for (size_t i = 0; i < text.size; i++) {
        uint8_t c = text.data[i];
        if (c == '\n')
            buffer_add_text(out, "\\n");
        else if (is_control(c) || c > '\177')
            buffer_printf(out, "\\%03o", c);
        else
            buffer_printf(out, "%s%c", c == '"' || c == '\\' ? "\\" : "", c);
    }
    buffer_add_char(out, '"');
}

void add_numbers(Buffer *out, Bytes bytes) {
    bool whole_words = bytes.size % WORD_SIZE == 0;
    buffer_add_text(out, whole_words ? ".long " : ".byte ");
    for (size_t i = 0; i < bytes.size; i += whole_words ? WORD_SIZE : 1)
        buffer_printf(out, "%s0x%0*" PRIx32, i > 0 ? ", " : "", whole_words ? 8 : 2,
                      whole_words ? load_u32(bytes.data + i) : bytes.data[i]);
}
