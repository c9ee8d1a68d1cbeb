#include "usage.h"

#include "base/text.h"

#include <stdio.h>

static bool asks_for_help(const StrList *arguments) {
    for (size_t i = 0; i < arguments->count && !text_equal(arguments->items[i], "--"); i++) {
        const char *argument = arguments->items[i];
        if (text_equal(argument, "--help") || text_equal(argument, "-h") || text_equal(argument, "-help"))
            return true;
    }
    return false;
}

bool usage_print_if_asked(const Usage *usage, const FlagSet *sets, size_t set_count,
                          const StrList *arguments) {
    if (!asks_for_help(arguments))
        return false;
    Buffer flags = {0};
    for (size_t i = 0; i < set_count; i++)
        flags_add_help(&flags, sets[i].flags);
    printf("usage: %s\n\n%s\n\nFlags:\n%s\nExample:\n  %s\n", usage->synopsis, usage->purpose,
           buffer_text(&flags), usage->example);
    buffer_free(&flags);
    return true;
}
