#include "harness/description/description_keys.h"

#include "base/os/path.h"
#include "base/text.h"
#include "harness/description/word.h"

#include <ctype.h>

typedef enum {
    VALUE_TEXT,
    VALUE_KERNEL,
    VALUE_OUTPUT,
    VALUE_PROGRAM,
    VALUE_OPTIONS,
    VALUE_WORDS,
    VALUE_BOOL,
    VALUE_NUMBER,
    VALUE_SIZE,
    VALUE_SIZE_OR_NULL,
    VALUE_OFFSET,
    VALUE_ARG_IN,
    VALUE_ARG_OUT,
} ValueKind;

typedef struct {
    const char *name;
    ValueKind kind;
    unsigned sections;
    bool of_file; // whether `offset` is into TestDescription or TestCase
    size_t offset;
} Key;

#define FILE_FIELD(field) SECTION_CONFIG, true, offsetof(TestDescription, field)
#define TEST_FIELD(field) SECTION_TEST, false, offsetof(TestCase, field)
#define INHERITED_FIELD(field) SECTION_CONFIG | SECTION_TEST, false, offsetof(TestCase, field)

static const Key keys[] = {
    {"arg_in", VALUE_ARG_IN, TEST_FIELD(arguments)},
    {"arg_out", VALUE_ARG_OUT, TEST_FIELD(arguments)},
    {"name", VALUE_TEXT, TEST_FIELD(name)},
    {"kernel_name", VALUE_KERNEL, INHERITED_FIELD(kernel)},
    {"dimensions", VALUE_NUMBER, INHERITED_FIELD(dimensions)},
    {"global_size", VALUE_SIZE, INHERITED_FIELD(global_size)},
    {"local_size", VALUE_SIZE_OR_NULL, INHERITED_FIELD(local_size)},
    {"global_offset", VALUE_OFFSET, INHERITED_FIELD(global_offset)},
    {"dynamic_lds", VALUE_NUMBER, INHERITED_FIELD(dynamic_lds)},
    {"expect_test_fail", VALUE_BOOL, INHERITED_FIELD(expects_failure)},
    {"expect_output", VALUE_OUTPUT, TEST_FIELD(expected_output)},
    {"name", VALUE_TEXT, FILE_FIELD(name)},
    {"program_source_file", VALUE_PROGRAM, FILE_FIELD(program)},
    {"program_binary_file", VALUE_PROGRAM, FILE_FIELD(program)},
    {"build_options", VALUE_OPTIONS, FILE_FIELD(build_options)},
    {"expect_build_fail", VALUE_BOOL, FILE_FIELD(expects_build_failure)},
    {"need_image_support", VALUE_BOOL, FILE_FIELD(needs_images)},
    {"clc_version_min", VALUE_NUMBER, FILE_FIELD(clc_version_min)},
    {"clc_version_max", VALUE_NUMBER, FILE_FIELD(clc_version_max)},
    {"require_device_extensions", VALUE_WORDS, FILE_FIELD(required_extensions)},
    {"require_platform_extensions", VALUE_WORDS, FILE_FIELD(required_extensions)},
    {"platform_regex", VALUE_TEXT, FILE_FIELD(platform_regex)},
    {"device_regex", VALUE_TEXT, FILE_FIELD(device_regex)},
};

static bool read_bool(bool *flag, const char *key, const char *value, Error *err) {
    *flag = text_equal(value, "true") || text_equal(value, "1");
    if (!*flag && !text_equal(value, "false") && !text_equal(value, "0"))
        return error_set(err, "%s must be true or false, not '%.80s'", key, value);
    return true;
}

static bool read_number(uint32_t *number, const char *key, const char *value, Error *err) {
    uint64_t wide;
    if (!word_to_count(&wide, value, UINT32_MAX, key, err))
        return false;
    *number = (uint32_t)wide;
    return true;
}

// Numbers that are left out are 0.
static bool read_triple(uint64_t triple[3], uint64_t most, const char *key, char *value, Error *err) {
    for (size_t i = 0; i < 3; i++) {
        const char *word = word_take(&value);
        if (!word_to_count(&triple[i], *word ? word : "0", most, key, err))
            return false;
    }
    return !*word_take(&value) || error_set(err, "%s takes at most three numbers", key);
}

static bool read_size(uint32_t size[3], const Key *key, char *value, Error *err) {
    uint64_t wide[3] = {0};
    if (key->kind != VALUE_SIZE_OR_NULL || !word_is_null(value)) {
        if (!read_triple(wide, UINT32_MAX, key->name, value, err))
            return false;
        if (wide[0] == 0)
            return error_set(err, "the first number of %s must be at least 1", key->name);
    }
    for (size_t i = 0; i < 3; i++)
        size[i] = (uint32_t)wide[i];
    return true;
}

static bool unescape(char *text, Error *err) {
    char *out = text;
    for (const char *in = text; *in; in++) {
        if (*in != '\\') {
            *out++ = *in;
        } else if (in[1] == 'n' || in[1] == 't' || in[1] == '\\') {
            in++;
            *out++ = (char)(*in == 'n' ? '\n' : *in == 't' ? '\t' : '\\');
        } else if (in[1] == 'x' && isxdigit((unsigned char)in[2]) && isxdigit((unsigned char)in[3]) &&
                   !text_starts_with(in, "\\x00")) {
            *out++ = (char)strtol((const char[]){in[2], in[3], '\0'}, NULL, 16);
            in += 3;
        } else {
            return error_set(err, "unknown escape '%.2s'; there are \\n, \\t, \\\\ and \\x01 to \\xff", in);
        }
    }
    *out = '\0';
    return true;
}

static bool read_output(const char **output, Arena *arena, char *value, Error *err) {
    if (*output)
        return error_set(err, "expect_output is given twice; end a line with \\ to continue it");
    if (!unescape(value, err))
        return false;
    *output = arena_text(arena, value);
    return true;
}

static bool read_argument(SectionValues *values, char *value, bool is_output, Error *err) {
    TestArgument argument;
    if (!argument_line_parse(&argument, &values->store, value, is_output, err))
        return false;
    for (size_t i = 0; i < values->arguments.count; i++) {
        const TestArgument *other = &values->arguments.items[i];
        if (other->index != argument.index)
            continue;
        if (other->is_output == is_output)
            return error_set(err, "argument %u already has an %s", other->index,
                             is_output ? "arg_out" : "arg_in");
        if (other->kind != argument.kind || other->parts != argument.parts)
            return error_set(err, "arg_in and arg_out of argument %u must be the same kind of buffer",
                             other->index);
        if (!image_shapes_equal(&other->image, &argument.image))
            return error_set(err, "arg_in and arg_out of argument %u must describe the same image",
                             other->index);
        if (other->size != argument.size)
            return error_set(err, "argument %u has %zu bytes here, but %zu in its %s", other->index,
                             (size_t)argument.size, (size_t)other->size, is_output ? "arg_in" : "arg_out");
    }
    return VECTOR_PUSH(&values->arguments, argument) || error_no_memory(err);
}

static bool apply(SectionValues *values, const Key *key, char *value, Error *err) {
    Arena *arena = &values->description->arena;
    void *field = (key->of_file ? (char *)values->description : (char *)&values->test) + key->offset;
    const char **text = (const char **)field;
    switch (key->kind) {
    case VALUE_TEXT:
    case VALUE_KERNEL:
        *text = key->kind == VALUE_KERNEL && word_is_null(value) ? NULL : arena_text(arena, value);
        return true;
    case VALUE_OUTPUT: return read_output(text, arena, value, err);
    case VALUE_PROGRAM:
        if (*text || values->description->inline_source.data)
            return error_set(err, "the program is given twice; keep one");
        *text = path_join(arena, values->store.folder, arena_text(arena, value));
        return true;
    case VALUE_OPTIONS:
        strlist_free(field);
        text_split_arguments(field, value);
        return strlist_check(field, err);
    case VALUE_WORDS: strlist_split(field, value, " \t"); return strlist_check(field, err);
    case VALUE_BOOL: return read_bool(field, key->name, value, err);
    case VALUE_NUMBER: return read_number(field, key->name, value, err);
    case VALUE_SIZE:
    case VALUE_SIZE_OR_NULL: return read_size(field, key, value, err);
    case VALUE_OFFSET: return read_triple(field, UINT64_MAX, key->name, value, err);
    case VALUE_ARG_IN:
    case VALUE_ARG_OUT: break;
    }
    return read_argument(values, value, key->kind == VALUE_ARG_OUT, err);
}

static bool refuse_key(Section section, const char *name, Error *err) {
    if (section == SECTION_NONE)
        return error_set(err, "'%.80s' stands outside a section; start one with [config] or [test]", name);
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (text_equal(keys[i].name, name))
            return error_set(err, "'%s' belongs in %s", name,
                             section == SECTION_TEST ? "[config]" : "a [test]");
        suggestion_offer(&suggestion, keys[i].name);
    }
    error_record(err, ERROR_FAILED, 0, "unknown key '%.80s'", name);
    return suggestion.best ? error_note(err, "did you mean '%s'?", suggestion.best)
                           : error_note(err, "docs/test-format.md lists the keys");
}

bool description_key_apply(SectionValues *values, const char *key, char *value, Error *err) {
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if ((keys[i].sections & values->section) && text_equal(keys[i].name, key))
            return *value ? apply(values, &keys[i], value, err) : error_set(err, "'%s' has no value", key);
    return refuse_key(values->section, key, err);
}
