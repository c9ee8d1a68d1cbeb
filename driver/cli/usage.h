// --help, the same way in every subcommand.
#pragma once

#include "base/flags.h"

typedef struct {
    const char *synopsis; // after "usage: "
    const char *purpose;
    const char *example;
} Usage;

// When the arguments ask for help, prints it and returns true.
bool usage_print_if_asked(const Usage *usage, const FlagSet *sets, size_t set_count,
                          const StrList *arguments);
