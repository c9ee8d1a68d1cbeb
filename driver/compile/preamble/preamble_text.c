#include "compile/preamble/preamble_text.h"

#include "base/text.h"

#include <stdlib.h>

typedef enum { ROLE_NONE, ROLE_INCLUDE, ROLE_OPENS, ROLE_CLOSES, ROLE_OTHER } Role;

static Role role_of(Bytes name) {
    static const struct {
        const char *name;
        Role role;
    } roles[] = {{"include", ROLE_INCLUDE}, {"if", ROLE_OPENS},     {"ifdef", ROLE_OPENS},
                 {"ifndef", ROLE_OPENS},    {"endif", ROLE_CLOSES}, {"else", ROLE_OTHER},
                 {"elif", ROLE_OTHER},      {"define", ROLE_OTHER}, {"undef", ROLE_OTHER}};
    for (size_t i = 0; i < COUNT_OF(roles); i++)
        if (bytes_equal(name, bytes_of_text(roles[i].name)))
            return roles[i].role;
    return ROLE_NONE;
}

static Bytes skip(Bytes text, size_t count) {
    return (Bytes){text.data + count, text.size - count};
}

static Bytes skip_spaces(Bytes text) {
    while (text.size > 0 && (text.data[0] == ' ' || text.data[0] == '\t'))
        text = skip(text, 1);
    return text;
}

static unsigned count_line_ends(Bytes text) {
    unsigned count = 0;
    for (size_t i = 0; i < text.size; i++)
        count += text.data[i] == '\n';
    return count;
}

// Whether clang might see other lines in the text than its line feeds give.
static bool has_odd_line_ends(Bytes text, bool allows_splices) {
    for (size_t i = 0; i < text.size; i++) {
        Bytes rest = skip(text, i + 1), next = skip_spaces(rest);
        bool ends_here = bytes_start_with(rest, "\n") || bytes_start_with(rest, "\r\n");
        bool is_splice = text.data[i] == '\\' && (next.size == 0 || is_space(next.data[0]));
        if (text.data[i] == 0 || (text.data[i] == '\r' && !bytes_start_with(rest, "\n")) ||
            (is_splice && !(allows_splices && ends_here && i > 0 && is_space(text.data[i - 1]))))
            return true;
    }
    return bytes_contain(text, "?\?/");
}

// Takes white space and comments off the front. False at one that it cannot be sure of.
static bool skip_blanks(Bytes *text) {
    for (;;) {
        while (text->size > 0 && is_space(text->data[0]) &&
               (text->data[0] != '\r' || bytes_start_with(*text, "\r\n")))
            *text = skip(*text, 1);
        if (!bytes_start_with(*text, "/*") && !bytes_start_with(*text, "//"))
            return true;
        const char *close = text->data[1] == '*' ? "*/" : "\n";
        const uint8_t *end = memmem(text->data + 2, text->size - 2, close, strlen(close));
        Bytes comment;
        if (!end || !bytes_take(&comment, text, (size_t)(end - text->data) + strlen(close)) ||
            has_odd_line_ends(comment, false))
            return false;
    }
}

// Takes a line with its continuations. False when it has no end, or a comment in it may run on.
static bool take_directive(Bytes *directive, Bytes *rest) {
    const uint8_t *start = rest->data;
    Bytes line;
    do {
        if (!text_next_line(&line, rest) || rest->data[-1] != '\n')
            return false;
    } while (line.size > 0 && line.data[line.size - 1] == '\\');
    *directive = (Bytes){start, (size_t)(line.data + line.size - start)};

    for (size_t i = 0; i + 1 < directive->size; i++)
        if (bytes_start_with(skip(*directive, i), "/*") && !bytes_contain(skip(*directive, i + 2), "*/"))
            return false;
    return !has_odd_line_ends(*directive, true) && !bytes_contain(*directive, "__LINE__") &&
           !bytes_contain(*directive, "__FILE");
}

static Role read_role(Bytes *operand, Bytes directive) {
    Bytes rest = skip_spaces(skip(directive, 1)), name;
    if (rest.size == 0 || !is_word_char(rest.data[0]) || !text_next_word(&name, &rest))
        return ROLE_NONE;
    *operand = skip_spaces(rest);
    return role_of(name);
}

PreambleText preamble_text_read(Bytes source) {
    PreambleText text = {0};
    size_t depth = 0;
    unsigned line = 1;
    bool has_include = false, has_own_header = false;
    const uint8_t *counted = source.data;
    Bytes rest = text_without_mark(source), written, operand;
    while (skip_blanks(&rest) && bytes_start_with(rest, "#") && take_directive(&written, &rest)) {
        Role role = read_role(&operand, written);
        if (role == ROLE_NONE || (role == ROLE_CLOSES && depth == 0))
            break;
        line += count_line_ends((Bytes){counted, (size_t)(written.data - counted)});
        counted = written.data;
        bool is_quoted =
            (role == ROLE_INCLUDE && !bytes_start_with(operand, "<")) ||
            (role != ROLE_INCLUDE && bytes_contain(written, "if") && bytes_contain(written, "("));
        if (!VECTOR_PUSH(&text.directives,
                         (Directive){written, (size_t)(rest.data - source.data), line, is_quoted}))
            break;

        depth += (size_t)(role == ROLE_OPENS) - (size_t)(role == ROLE_CLOSES);
        has_include |= role == ROLE_INCLUDE;
        has_own_header |= role == ROLE_INCLUDE && is_quoted && !bytes_start_with(operand, "\"hip/");
        text.starts_with_runtime |= text.directives.count == 1 && role == ROLE_INCLUDE &&
                                    (bytes_start_with(operand, "<hip/hip_runtime.h>") ||
                                     bytes_start_with(operand, "\"hip/hip_runtime.h\""));
        if (depth == 0 && has_include) {
            text.whole = text.directives.count;
            text.libraries = has_own_header ? text.libraries : text.whole;
            has_include = false;
        }
    }
    return text;
}

void preamble_text_write(Buffer *out, const Directive *directives, size_t count) {
    for (size_t i = 0; i < count; i++) {
        buffer_add_bytes(out, directives[i].text);
        buffer_add_char(out, '\n');
    }
}

unsigned preamble_text_source_line(const Directive *directives, size_t count, unsigned line) {
    for (size_t i = 0; i < count; i++) {
        unsigned length = count_line_ends(directives[i].text) + 1;
        if (line <= length)
            return directives[i].line + line - 1;
        line -= length;
    }
    return line;
}
