// Finds a file's tests and cuts them into sections and lines.
#include "harness/description/description.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "base/text.h"
#include "harness/description/description_keys.h"
#include "harness/description/macro_reference.h"

typedef enum { HEADING_CONFIG, HEADING_TEST, HEADING_SOURCE, HEADING_BINARY, HEADING_UNKNOWN } Heading;

static const char *const heading_names[] = {"config", "test", "program source", "program binary"};

typedef struct {
    SectionValues values;
    TestCase defaults;
    bool has_config;
    Bytes rest;
    unsigned lines_read;
    unsigned line; // the one that an error names
    Buffer text;   // of the current line with its continuations
    const StrList *macros;
} Reader;

// Text that is copied from a web page has these for its spaces.
static const char NO_BREAK_SPACE[] = "\xc2\xa0";

static Bytes trim_end(Bytes text) {
    for (;;) {
        if (text.size > 0 && is_space(text.data[text.size - 1]))
            text.size--;
        else if (text.size >= 2 && memcmp(text.data + text.size - 2, NO_BREAK_SPACE, 2) == 0)
            text.size -= 2;
        else
            return text;
    }
}

static Bytes trim(Bytes text) {
    for (Bytes space; text.size > 0 && (is_space(text.data[0]) || bytes_start_with(text, NO_BREAK_SPACE));)
        bytes_take(&space, &text, is_space(text.data[0]) ? 1 : 2);
    return trim_end(text);
}

// 0 where no line ends. A CR alone ends one, as it does for the compiler. CR CR LF is CR LF converted twice.
static size_t line_end_size(Bytes text) {
    if (text.data[0] != '\r')
        return text.data[0] == '\n';
    return bytes_start_with(text, "\r\r\n") ? 3 : bytes_start_with(text, "\r\n") ? 2 : 1;
}

// Takes the next line, without its end, off `rest`. False at the end.
static bool next_line(Bytes *line, Bytes *rest) {
    size_t size = 0, end_size = 0;
    while (size < rest->size && !(end_size = line_end_size((Bytes){rest->data + size, rest->size - size})))
        size++;
    Bytes end;
    return rest->size > 0 && bytes_take(line, rest, size) && bytes_take(&end, rest, end_size);
}

static Bytes without_comment(Bytes line) {
    const uint8_t *hash = line.size ? memchr(line.data, '#', line.size) : NULL;
    return trim_end((Bytes){line.data, hash ? (size_t)(hash - line.data) : line.size});
}

static bool is_heading(Bytes *name, Bytes line) {
    line = trim(without_comment(line));
    if (line.size < 2 || line.data[0] != '[' || line.data[line.size - 1] != ']')
        return false;
    *name = trim((Bytes){line.data + 1, line.size - 2});
    return true;
}

static Heading heading_of(Bytes line) {
    Bytes name;
    if (is_heading(&name, line))
        for (size_t i = 0; i < COUNT_OF(heading_names); i++)
            if (bytes_equal(name, bytes_of_text(heading_names[i])))
                return (Heading)i;
    return HEADING_UNKNOWN;
}

static Bytes before_first_heading(Bytes text) {
    Bytes line;
    for (Bytes rest = text; next_line(&line, &rest);)
        if (heading_of(line) != HEADING_UNKNOWN)
            return (Bytes){text.data, (size_t)(line.data - text.data)};
    return text;
}

// Doxygen's comments start the same way, so it takes a heading to tell. The body ends before "*/".
static bool find_comment(Bytes *body, Bytes content) {
    while (content.size > 0) {
        const uint8_t *start = memmem(content.data, content.size, "/*!", 3);
        if (!start)
            return false;
        start += 3;
        size_t left = content.size - (size_t)(start - content.data);
        const uint8_t *end = memmem(start, left, "*/", 2);
        *body = (Bytes){start, end ? (size_t)(end - start) : left};
        Bytes text = {start, body->size - (body->size > 0 && start[body->size - 1] == '!')};
        if (before_first_heading(text).size < text.size)
            return true;
        content = (Bytes){start + body->size, left - body->size};
    }
    return false;
}

// Those that end in the range.
static unsigned count_lines(const uint8_t *start, const uint8_t *end) {
    unsigned count = 0;
    for (Bytes line, rest = {start, (size_t)(end - start)}; next_line(&line, &rest);)
        count += line.data + line.size < end;
    return count;
}

static bool is_test_file(const char *path) {
    return text_ends_with(path, ".program_test");
}

bool description_is_present(const char *path, Bytes content) {
    Bytes body;
    // UTF-16 may hide tests, so it is refused when read instead of being passed over.
    return is_test_file(path) || text_is_utf16(content) || find_comment(&body, content);
}

// Sizes beyond the test's dimensions count for nothing, whatever the file says.
static bool settle_grid(TestCase *test, Error *err) {
    if (test->dimensions < 1 || test->dimensions > 3)
        return error_set(err, "dimensions must be 1, 2 or 3, not %u", test->dimensions);
    bool has_local_size = test->local_size[0] != 0;
    for (unsigned i = 0; i < 3; i++) {
        if (i >= test->dimensions) {
            test->global_size[i] = 1;
            test->local_size[i] = has_local_size;
            test->global_offset[i] = 0;
        } else if (test->global_size[i] == 0 || (has_local_size && test->local_size[i] == 0)) {
            return error_set(err, "the test has %u dimensions, so %s needs %u numbers above 0",
                             test->dimensions, test->global_size[i] == 0 ? "global_size" : "local_size",
                             test->dimensions);
        }
    }
    return true;
}

static void merge_argument(TestArgument *merged, const TestArgument *line) {
    TestArgument earlier = *merged;
    if (earlier.parts == 0 || line->is_output)
        *merged = *line;
    const TestArgument *input = line->is_output ? &earlier : line;
    merged->input = input->input;
    merged->input_type = input->input_type;
}

static bool settle_arguments(SectionValues *values, Error *err) {
    size_t count = 0;
    for (size_t i = 0; i < values->arguments.count; i++)
        if (values->arguments.items[i].index >= count)
            count = values->arguments.items[i].index + 1;
    TestArgument *merged = arena_alloc(&values->description->arena, count ? count : 1, sizeof *merged);
    if (!merged)
        return error_no_memory(err);
    for (size_t i = 0; i < values->arguments.count; i++)
        merge_argument(&merged[values->arguments.items[i].index], &values->arguments.items[i]);
    for (size_t i = 0; i < count; i++)
        if (merged[i].parts == 0)
            return error_set(err, "the test has no arg_in or arg_out for argument %zu; indices start at 0",
                             i);
    values->arguments.count = 0;
    values->test.arguments = merged;
    values->test.argument_count = count;
    return true;
}

static bool finish_test(SectionValues *values, Error *err) {
    TestCase *test = &values->test;
    if (!test->kernel)
        return error_set(err, "the test names no kernel; add 'kernel_name: NAME' to it or to [config]");
    if (!test->name)
        test->name = test->kernel;
    return settle_grid(test, err) && settle_arguments(values, err) &&
           (VECTOR_PUSH(&values->description->cases, *test) || error_no_memory(err));
}

static bool finish_section(Reader *reader, Error *err) {
    SectionValues *values = &reader->values;
    if (values->section == SECTION_CONFIG)
        reader->defaults = values->test;
    if (values->section == SECTION_TEST && !finish_test(values, err)) {
        reader->line = values->test.line;
        return false;
    }
    values->section = SECTION_NONE;
    return true;
}

static bool take_source(Reader *reader, Error *err) {
    TestDescription *description = reader->values.description;
    if (description->program || description->inline_source.data)
        return error_set(err, "the program is given twice; keep one");
    Bytes source = before_first_heading(reader->rest);
    reader->rest = (Bytes){source.data + source.size, reader->rest.size - source.size};
    reader->lines_read += count_lines(source.data, reader->rest.data);
    const char *copy = arena_text_n(&description->arena, source.data, source.size);
    description->inline_source = (Bytes){(const uint8_t *)copy, source.size};
    return arena_check(&description->arena, err);
}

static bool refuse_heading(const char *name, Error *err) {
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < COUNT_OF(heading_names); i++)
        suggestion_offer(&suggestion, heading_names[i]);
    error_record(err, ERROR_FAILED, 0, "unknown section [%.80s]", name);
    return suggestion.best ? error_note(err, "did you mean [%s]?", suggestion.best)
                           : error_note(err, "the sections are [config], [test] and [program source]");
}

static bool start_section(Reader *reader, Heading heading, Bytes name, Error *err) {
    SectionValues *values = &reader->values;
    values->test = reader->defaults;
    values->test.line = reader->line;
    switch (heading) {
    case HEADING_CONFIG:
        if (reader->has_config)
            return error_set(err, "a file has only one [config]");
        reader->has_config = true;
        values->section = SECTION_CONFIG;
        return true;
    case HEADING_TEST:
        if (!reader->has_config)
            return error_set(err, "[config] must come before the first [test]; it may be empty");
        if (values->description->expects_build_failure)
            return error_set(err, "a program with expect_build_fail can have no [test]");
        values->section = SECTION_TEST;
        return true;
    case HEADING_SOURCE: return take_source(reader, err);
    case HEADING_BINARY:
        return error_set(err, "a code object cannot stand in a text file; use 'program_binary_file: FILE'");
    case HEADING_UNKNOWN: break;
    }
    return refuse_heading(arena_text_n(&values->description->arena, name.data, name.size), err);
}

// A comment may follow the backslash that continues a line.
static bool join_lines(Reader *reader, Bytes line, Error *err) {
    buffer_truncate(&reader->text, 0);
    for (;;) {
        line = without_comment(line);
        bool continues = line.size > 0 && line.data[line.size - 1] == '\\';
        buffer_add(&reader->text, line.data, line.size - continues);
        if (!continues || !next_line(&line, &reader->rest))
            return buffer_check(&reader->text, err);
        reader->lines_read++;
    }
}

static char *trim_in_place(Bytes text) {
    text = trim(text);
    char *start = (char *)text.data;
    start[text.size] = '\0';
    return start;
}

// A kernel may print anything, so expect_output is taken as it stands.
static bool apply_key(Reader *reader, const char *key, char *value, Error *err) {
    if (!strstr(value, "${") || text_equal(key, "expect_output"))
        return description_key_apply(&reader->values, key, value, err);
    Buffer expanded = {0};
    bool ok = macro_references_expand(&expanded, value, reader->macros, err) &&
              description_key_apply(&reader->values, key, (char *)expanded.data, err);
    buffer_free(&expanded);
    return ok;
}

static bool read_line(Reader *reader, Bytes line, Error *err) {
    Bytes name;
    if (is_heading(&name, line))
        return finish_section(reader, err) && start_section(reader, heading_of(line), name, err);
    if (!join_lines(reader, line, err))
        return false;
    line = trim(buffer_bytes(&reader->text));
    if (line.size == 0)
        return true;
    const uint8_t *colon = memchr(line.data, ':', line.size);
    if (!colon) {
        error_record(err, ERROR_FAILED, 0, "expected 'key: value' or a [section], not '%.80s'",
                     trim_in_place(line));
        return error_note(err, "to continue a value, end the line before with \\");
    }
    size_t key_size = (size_t)(colon - line.data);
    char *value = trim_in_place((Bytes){colon + 1, line.size - key_size - 1});
    return apply_key(reader, trim_in_place((Bytes){line.data, key_size}), value, err);
}

static bool narrow_to_comment(Reader *reader, Bytes content, Error *err) {
    Bytes body;
    if (!find_comment(&body, content))
        return error_set(err, "no tests here; they stand in a comment: /*! [config] ... [test] ... !*/");
    reader->lines_read = count_lines(content.data, body.data);
    if (body.data[body.size - 1] != '!') {
        reader->line = 1 + count_lines(content.data, body.data + body.size);
        return error_set(err, "the comment that holds the tests must end with !*/");
    }
    reader->rest = (Bytes){body.data, body.size - 1};
    Bytes after = {body.data + body.size, content.size - (size_t)(body.data + body.size - content.data)};
    if (find_comment(&body, after)) {
        reader->line = 1 + count_lines(content.data, body.data);
        return error_set(err, "a second comment with tests; move them into the first");
    }
    return true;
}

static bool read_content(Reader *reader, Bytes content, Error *err) {
    TestDescription *description = reader->values.description;
    reader->rest = content;
    if (!is_test_file(description->path) && !narrow_to_comment(reader, content, err))
        return false;
    for (Bytes line; next_line(&line, &reader->rest);) {
        reader->line = ++reader->lines_read;
        if (!read_line(reader, line, err))
            return false;
    }
    if (!finish_section(reader, err))
        return false;
    reader->line = 1;
    if (!reader->has_config)
        return error_set(err, "there is no [config] section");
    if (!description->program && !description->inline_source.data && is_test_file(description->path))
        return error_set(err, "no program is given; add 'program_source_file: FILE' to [config]");
    if (!description->program)
        description->program = description->path;
    return true;
}

bool description_read(TestDescription *description, const char *path, Error *err) {
    return description_read_with(description, path, NULL, err);
}

bool description_read_with(TestDescription *description, const char *path, const StrList *macros,
                           Error *err) {
    *description = (TestDescription){0};
    Arena *arena = &description->arena;
    description->path = arena_text(arena, path);
    Reader reader = {
        .values = {.description = description, .store = {.arena = arena, .folder = path_folder(arena, path)}},
        // Groups of one are what piglit runs and its tests rely on, although its manual says NULL.
        .defaults = {.dimensions = 1, .global_size = {1, 1, 1}, .local_size = {1, 1, 1}},
        .line = 1,
        .macros = macros,
    };
    Buffer content = {0};
    bool ok = file_read_text(&content, path, err) && (read_content(&reader, buffer_bytes(&content), err) ||
                                                      error_context(err, "%s:%u", path, reader.line));
    buffer_free(&content);
    buffer_free(&reader.text);
    VECTOR_FREE(&reader.values.arguments);
    return ok && arena_check(arena, err);
}

void description_free(TestDescription *description) {
    strlist_free(&description->build_options);
    strlist_free(&description->required_extensions);
    VECTOR_FREE(&description->cases);
    arena_free(&description->arena);
    *description = (TestDescription){0};
}
