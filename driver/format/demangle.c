#include "format/demangle.h"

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
