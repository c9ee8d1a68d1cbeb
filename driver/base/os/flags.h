// Command lines described as tables, in clang's style.
#pragma once

#include "base/arena.h"
#include "base/strlist.h"

typedef enum {
    FLAG_ALONE,    // -c
    FLAG_PREFIX,   // -Wall: any argument that begins so; the value is the whole argument
    FLAG_JOINED,   // -Ipath or -I path
    FLAG_EQUALS,   // --for=value or --for value
    FLAG_SEPARATE, // -Xclang value
    FLAG_OPERAND,  // an argument that is no flag; the spelling is ""
} FlagForm;

typedef struct Flag Flag;
// For FLAG_ALONE the value is the spelling.
typedef bool FlagHandler(void *settings, const Flag *flag, const char *value, Error *err);

struct Flag {
    const char *spelling;
    FlagForm form;
    FlagHandler *handle;
    size_t data;            // for the handler; the stock ones take a field's offset in the settings
    const char *value_name; // for the help text
    const char *help;       // NULL leaves the flag out of the help text
};

// A table, which ends in a row of zeros, with the settings that its handlers fill.
typedef struct {
    const Flag *flags;
    void *settings;
} FlagSet;

FlagHandler flag_set_true;    // bool
FlagHandler flag_set_text;    // const char *
FlagHandler flag_set_count;   // unsigned, at least 1
FlagHandler flag_set_seconds; // double, not negative
FlagHandler flag_add_to_list; // StrList

// Expands @FILE arguments, then hands each argument to the row with the longest matching spelling.
// "--" makes the rest operands. The values live in `arena`. Mistakes are an ERROR_USAGE.
bool flags_parse(const FlagSet *sets, size_t set_count, Arena *arena, const StrList *arguments, Error *err);
// The index of the first argument that is neither a flag nor the value of one in the tables, or else their
// count.
size_t flags_find_operand(const FlagSet *sets, size_t set_count, const StrList *arguments);
void flags_add_help(Buffer *out, const Flag *flags);
