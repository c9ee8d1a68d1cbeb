#include "format/object/demangle.h"

#include "base/text.h"

#include <libiberty/demangle.h>
#include <stdlib.h>

const char *demangle(Arena *arena, const char *symbol) {
    char *readable =
        text_starts_with(symbol, "_Z") ? cplus_demangle_v3(symbol, DMGL_PARAMS | DMGL_ANSI) : NULL;
    const char *result = arena_text(arena, readable ? readable : symbol);
    free(readable);
    return result;
}

static bool equal_but_for_spaces(const char *name, size_t length, const char *typed) {
    for (size_t i = 0; i < length; i++) {
        if (name[i] == ' ')
            continue;
        typed += strspn(typed, " ");
        if (*typed++ != name[i])
            return false;
    }
    return typed[strspn(typed, " ")] == '\0';
}

static bool demangles_to(const char *symbol, int options, const char *typed) {
    char *readable = cplus_demangle_v3(symbol, options);
    bool equal = readable && equal_but_for_spaces(readable, strlen(readable), typed);
    free(readable);
    return equal;
}

// `name` is "a::b<c::d>::e<f>", whose last part starts at "e" and has its arguments at "<f>".
static NameMatch match_parts(const char *name, const char *typed) {
    size_t length = strlen(name);
    size_t start = 0;
    size_t end = length;
    int depth = 0;
    for (size_t i = 0; i < length; i++) {
        if (depth == 0 && name[i] == '<')
            end = i;
        depth += (name[i] == '<') - (name[i] == '>');
        if (depth == 0 && name[i] == ':') {
            start = i + 1;
            end = length;
        }
    }
    if (equal_but_for_spaces(name, length, typed))
        return NAME_FULL;
    if (equal_but_for_spaces(name, end, typed) || equal_but_for_spaces(name + start, length - start, typed))
        return NAME_QUALIFIED;
    return equal_but_for_spaces(name + start, end - start, typed) ? NAME_BARE : NAME_DIFFERS;
}

NameMatch demangle_match(const char *symbol, const char *typed) {
    if (text_equal(symbol, typed))
        return NAME_EXACT;
    if (!text_starts_with(symbol, "_Z"))
        return NAME_DIFFERS;
    if (strchr(typed, '(') && (demangles_to(symbol, DMGL_PARAMS | DMGL_ANSI, typed) ||
                               demangles_to(symbol, DMGL_PARAMS | DMGL_ANSI | DMGL_RET_DROP, typed)))
        return NAME_SIGNATURE;
    char *name = cplus_demangle_v3(symbol, DMGL_ANSI);
    NameMatch match = name ? match_parts(name, typed) : NAME_DIFFERS;
    free(name);
    return match;
}
