#include "base/os/flags.h"

#include "base/os/file.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>

enum { DEEPEST_RESPONSE_FILE = 16, MOST_RESPONSE_FILES = 4096, HELP_COLUMN = 30 };

static void *field(void *settings, const Flag *flag) {
    return (char *)settings + flag->data;
}

bool flag_set_true(void *settings, const Flag *flag, const char *value, Error *err) {
    (void)value, (void)err;
    *(bool *)field(settings, flag) = true;
    return true;
}

bool flag_set_text(void *settings, const Flag *flag, const char *value, Error *err) {
    *(const char **)field(settings, flag) = value;
    return *value || error_usage(err, "%s needs a value", flag->spelling);
}

bool flag_set_count(void *settings, const Flag *flag, const char *value, Error *err) {
    uint64_t count;
    if (!text_to_unsigned(&count, value, UINT32_MAX) || count == 0)
        return error_usage(err, "%s needs a whole number from 1 up, not '%s'", flag->spelling, value);
    *(unsigned *)field(settings, flag) = (unsigned)count;
    return true;
}

bool flag_set_seconds(void *settings, const Flag *flag, const char *value, Error *err) {
    char *end;
    double seconds = strtod(value, &end);
    if (end == value || *end || seconds < 0 || !isfinite(seconds))
        return error_usage(err, "%s takes a number of seconds, not '%s'", flag->spelling, value);
    *(double *)field(settings, flag) = seconds;
    return true;
}

bool flag_add_to_list(void *settings, const Flag *flag, const char *value, Error *err) {
    strlist_add(field(settings, flag), value);
    return strlist_check(field(settings, flag), err);
}

static bool expand(StrList *out, const StrList *arguments, int depth, int *files_read, Error *err);

static bool expand_file(StrList *out, const char *path, int depth, int *files_read, Error *err) {
    if (depth >= DEEPEST_RESPONSE_FILE)
        return error_usage(err, "the response file '%s' includes itself", path);
    // Files that each name the next several times would otherwise take for ever.
    if (++*files_read > MOST_RESPONSE_FILES)
        return error_usage(err, "more response files than the limit of %d, at '%s'", MOST_RESPONSE_FILES,
                           path) ||
               error_note(err, "put the arguments into fewer files");
    Buffer text = {0};
    StrList arguments = {0};
    bool ok = file_read_text(&text, path, err);
    if (ok) {
        text_split_arguments(&arguments, buffer_text(&text));
        ok = expand(out, &arguments, depth + 1, files_read, err);
    }
    strlist_free(&arguments);
    buffer_free(&text);
    return ok;
}

static bool expand(StrList *out, const StrList *arguments, int depth, int *files_read, Error *err) {
    for (size_t i = 0; i < arguments->count; i++) {
        if (arguments->items[i][0] != '@' || strlist_contains(out, "--"))
            strlist_add(out, arguments->items[i]);
        else if (!expand_file(out, arguments->items[i] + 1, depth, files_read, err))
            return false;
    }
    return strlist_check(arguments, err) && strlist_check(out, err);
}

static bool matches(const Flag *flag, const char *argument, bool is_operand) {
    if (is_operand || flag->form == FLAG_OPERAND)
        return is_operand && flag->form == FLAG_OPERAND;
    const char *rest = text_after(argument, flag->spelling);
    if (!rest)
        return false;
    return !*rest || flag->form == FLAG_PREFIX || flag->form == FLAG_JOINED ||
           (flag->form == FLAG_EQUALS && *rest == '=');
}

typedef struct {
    const FlagSet *sets;
    size_t set_count;
    Arena *arena;
    char *const *next; // ends in NULL
} Parser;

static bool report_unknown(const Parser *parser, const char *argument, Error *err) {
    const char *value = argument + strcspn(argument, "=");
    Suggestion suggestion = {.typed = arena_text_n(parser->arena, argument, (size_t)(value - argument))};
    for (size_t i = 0; i < parser->set_count; i++)
        for (const Flag *flag = parser->sets[i].flags; flag->spelling; flag++)
            if (flag->form != FLAG_PREFIX && flag->form != FLAG_OPERAND)
                suggestion_offer(&suggestion, flag->spelling);
    if (suggestion.best && suggestion.distance == 0)
        return error_usage(err, "'%s' takes no value after '='", suggestion.best);
    (void)error_usage(err, "unknown flag '%s'", argument);
    if (suggestion.best)
        return error_note(err, "did you mean '%s%s'?", suggestion.best, value);
    return error_note(err, "--help lists the flags");
}

static bool takes_value(const Flag *flag) {
    return flag->form == FLAG_JOINED || flag->form == FLAG_EQUALS || flag->form == FLAG_SEPARATE;
}

static bool apply(Parser *parser, const Flag *flag, void *settings, const char *argument, Error *err) {
    const char *rest = argument + strlen(flag->spelling);
    const char *value = argument;
    if (takes_value(flag))
        value = *rest ? rest + (flag->form == FLAG_EQUALS) : *parser->next++;
    if (!value)
        return error_usage(err, "%s needs a value", flag->spelling);
    return flag->handle(settings, flag, arena_text(parser->arena, value), err);
}

static const Flag *find_flag(void **settings, const Parser *parser, const char *argument, bool is_operand) {
    const Flag *best = NULL;
    for (size_t i = 0; i < parser->set_count; i++) {
        for (const Flag *flag = parser->sets[i].flags; flag->spelling; flag++) {
            if (matches(flag, argument, is_operand) &&
                (!best || strlen(flag->spelling) > strlen(best->spelling))) {
                best = flag;
                *settings = parser->sets[i].settings;
            }
        }
    }
    return best;
}

static bool parse_argument(Parser *parser, const char *argument, bool is_operand, Error *err) {
    void *settings = NULL;
    const Flag *best = find_flag(&settings, parser, argument, is_operand);
    if (best)
        return apply(parser, best, settings, argument, err);
    return is_operand ? error_usage(err, "unexpected argument '%s'", argument)
                      : report_unknown(parser, argument, err);
}

bool flags_parse(const FlagSet *sets, size_t set_count, Arena *arena, const StrList *arguments, Error *err) {
    StrList expanded = {0};
    bool ok = expand(&expanded, arguments, 0, &(int){0}, err);
    Parser parser = {sets, set_count, arena, expanded.items};
    for (bool only_operands = false; ok && parser.next && *parser.next;) {
        const char *argument = *parser.next++;
        if (!only_operands && text_equal(argument, "--"))
            only_operands = true;
        else
            ok = parse_argument(&parser, argument, only_operands || argument[0] != '-' || !argument[1], err);
    }
    strlist_free(&expanded);
    return ok && arena_check(arena, err);
}

size_t flags_find_operand(const FlagSet *sets, size_t set_count, const StrList *arguments) {
    const Parser parser = {.sets = sets, .set_count = set_count};
    for (size_t i = 0; i < arguments->count && !text_equal(arguments->items[i], "--"); i++) {
        const char *argument = arguments->items[i];
        if (argument[0] != '-' || !argument[1])
            return i;
        void *settings;
        const Flag *flag = find_flag(&settings, &parser, argument, false);
        i += flag && takes_value(flag) && text_equal(argument, flag->spelling);
    }
    return arguments->count;
}

void flags_add_help(Buffer *out, const Flag *flags) {
    static const char *const joints[] = {[FLAG_ALONE] = "",   [FLAG_PREFIX] = "",    [FLAG_JOINED] = " ",
                                         [FLAG_EQUALS] = "=", [FLAG_SEPARATE] = " ", [FLAG_OPERAND] = ""};
    for (const Flag *flag = flags; flag->spelling; flag++) {
        if (!flag->help)
            continue;
        size_t start = out->size;
        buffer_printf(out, "  %s%s%s", flag->spelling, joints[flag->form],
                      flag->value_name ? flag->value_name : "");
        int width = (int)(out->size - start);
        buffer_printf(out, "%*s%s\n", width < HELP_COLUMN - 2 ? HELP_COLUMN - width : 2, "", flag->help);
    }
}
