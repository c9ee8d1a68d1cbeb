#include "compile/assembly/assembly_errors.h"

#include "base/message.h"
#include "base/os/file.h"
#include "base/text.h"
#include "format/object/metadata_check.h"

#include <stdlib.h>

#define PIPED "<stdin>"

// A line that an error points at.
typedef struct {
    const char *file; // as the message has it
    Bytes text;       // of that file
    unsigned number;
    Bytes line;
    const char *directive; // the line's first word
    const char *operands;
} Statement;

static Bytes line_at(Bytes text, unsigned number) {
    Bytes line = {0};
    for (unsigned i = 0; i < number; i++)
        if (!text_next_line(&line, &text))
            return (Bytes){0};
    return line;
}

static Bytes text_of(const Assembled *input, const char *file) {
    if (text_equal(file, input->is_piped ? PIPED : input->name))
        return input->text;
    Arena *arena = &input->pipeline->arena;
    const char *path = source_names_locate(arena, input->pipeline->job->names, file);
    struct stat status;
    Buffer content = {0};
    Error ignored;
    if (stat(path, &status) == 0 && S_ISREG(status.st_mode))
        (void)file_read(&content, path, &ignored);
    Bytes text = bytes_of_text(arena_text(arena, buffer_text(&content)));
    buffer_free(&content);
    return text;
}

// Only the first error counts: the later ones mostly follow from it.
static bool find_statement(Statement *statement, const Assembled *input, Bytes log) {
    Arena *arena = &input->pipeline->arena;
    Bytes file, rest;
    for (LogLine line; log_next_line(&line, &log);) {
        if (line.severity != SEVERITY_ERROR || !log_split_place(&file, &statement->number, &rest, line.place))
            continue;
        statement->file = arena_text_n(arena, file.data, file.size);
        statement->text = text_of(input, statement->file);
        statement->line = line_at(statement->text, statement->number);
        const char *words =
            statement->line.data ? arena_text_n(arena, statement->line.data, statement->line.size) : "";
        words += strspn(words, " \t");
        size_t length = strcspn(words, " \t\"");
        statement->directive = arena_text_n(arena, words, length);
        statement->operands = words + length + strspn(words + length, " \t");
        return true;
    }
    return false;
}

// Follows the preprocessor's line markers: # 7 "name"
static const char *place_in_source(const Assembled *input, unsigned number) {
    Arena *arena = &input->pipeline->arena;
    Bytes file = bytes_of_text(input->name), rest = input->text, line;
    unsigned long at = 1;
    for (unsigned i = 1; i < number && text_next_line(&line, &rest); i++) {
        const uint8_t *open = line.size > 2 && bytes_start_with(line, "# ") && is_digit(line.data[2])
                                  ? memchr(line.data, '"', line.size)
                                  : NULL;
        const uint8_t *close = open ? memrchr(line.data, '"', line.size) : NULL;
        at = close > open ? strtoul((const char *)line.data + 2, NULL, 10) : at + 1;
        file = close > open ? (Bytes){open + 1, (size_t)(close - open - 1)} : file;
    }
    // A marker writes a name as a string of C.
    Buffer name = {0};
    for (size_t i = 0; i < file.size; i++) {
        bool is_escape =
            file.data != (const uint8_t *)input->name && file.data[i] == '\\' && i + 1 < file.size;
        if (is_escape && i + 3 < file.size && is_digit(file.data[i + 1])) {
            buffer_add_char(&name, (char)strtoul(arena_text_n(arena, file.data + i + 1, 3), NULL, 8));
            i += 3;
        } else {
            buffer_add_char(&name, (char)file.data[i += is_escape]);
        }
    }
    const char *place =
        arena_printf(arena, "%s:%lu", text_equal(buffer_text(&name), "-") ? PIPED : buffer_text(&name), at);
    buffer_free(&name);
    return place;
}

void assembly_add_messages(Buffer *out, const Assembled *input, Bytes log) {
    enum { MOST_PLACES = 1000 }; // each takes a pass over the text
    static const char lead_in[] = "Included from ";
    unsigned places = 0, number;
    for (LogLine line; log_next_line(&line, &log);) {
        Bytes start = {0}, place = line.line, file, rest;
        if (bytes_start_with(place, lead_in))
            (void)bytes_take(&start, &place, strlen(lead_in));
        if (input->is_piped && !line.is_quoted && bytes_start_with(place, PIPED ":") &&
            log_split_place(&file, &number, &rest, place) && places++ < MOST_PLACES) {
            buffer_add_bytes(out, start);
            buffer_add_text(out, place_in_source(input, number));
            buffer_add_bytes(out, rest);
        } else {
            buffer_add_bytes(out, line.line);
        }
        buffer_add_char(out, '\n');
    }
}

Bytes assembly_find_refused_version(unsigned *version, const Assembled *input, Bytes log) {
    Statement statement;
    if (!find_statement(&statement, input, log) || statement.text.data != input->text.data ||
        !text_equal(statement.directive, ".amdhsa_code_object_version") || !is_digit(*statement.operands))
        return (Bytes){0};
    *version = (unsigned)strtoul(statement.operands, NULL, 0);
    return statement.line;
}

// The assembler drops its own comments from the block.
static void add_yaml_line(Buffer *yaml, Bytes line) {
    size_t length = 0;
    for (bool quoted = false; length < line.size; length++) {
        Bytes rest = {line.data + length, line.size - length};
        quoted ^= rest.data[0] == '"';
        if (!quoted && (rest.data[0] == ';' || bytes_start_with(rest, "//")))
            break;
    }
    buffer_add(yaml, line.data, length);
    buffer_add_char(yaml, '\n');
}

static void explain_metadata(const Assembled *input, const Statement *end, Error *err) {
    Buffer yaml = {0};
    unsigned start = 0, at;
    Bytes rest = end->text, line;
    for (unsigned number = 1; number < end->number && text_next_line(&line, &rest); number++) {
        size_t before = yaml.size;
        add_yaml_line(&yaml, line);
        if (strstr(buffer_text(&yaml) + before, ".amdgpu_metadata")) {
            start = number;
            buffer_truncate(&yaml, 0);
        }
    }
    if (start > 0 && !yaml.failed && !metadata_check_yaml(&at, buffer_bytes(&yaml), err)) {
        Arena *arena = &input->pipeline->arena;
        const char *place = end->text.data == input->text.data && input->is_piped
                                ? place_in_source(input, start + at)
                                : arena_printf(arena, "%s:%u", end->file, start + at);
        (void)error_context(err, "the metadata at %s",
                            source_names_spell(arena, input->pipeline->job->names, place));
    }
    buffer_free(&yaml);
}

static void explain_target(const Assembled *input, const Statement *statement, Error *err) {
    const char *stated = strstr(statement->operands, "gfx");
    if (!stated)
        return;
    stated = arena_text_n(&input->pipeline->arena, stated, strcspn(stated, "\""));
    // Code objects v3 list the features that are on: gfx906+xnack.
    bool is_old = strchr(stated, '+') && !strchr(stated, ':');
    TargetList targets = {0};
    Error unknown;
    if (target_list_parse(&targets, stated, &unknown) && targets.count == 1)
        (void)error_note(err, "the file states its target: give -mcpu=%s%s",
                         target_id(&targets.items[0]).text, is_old ? " -mcode-object-version=3" : "");
    VECTOR_FREE(&targets);
}

static void explain_version_2(const Assembled *input, const Statement *statement, Error *err) {
    const CompilerInfo *info = input->pipeline->info;
    if (info->oldest_version > 2)
        (void)error_note(err,
                         "%s is for code object v2, which %s cannot write; --toolchain picks an older one",
                         statement->directive, info->title);
    else if (input->pipeline->job->version != 2)
        (void)error_note(err, "%s is for code object v2: give -mcode-object-version=2", statement->directive);
}

static void explain_version(const Assembled *input, const Statement *statement, Error *err) {
    (void)error_note(
        err, "%s takes the version from a flag: leave out this line and give -mcode-object-version=%lu",
        input->pipeline->info->title, strtoul(statement->operands, NULL, 0));
}

static void explain_xnack(const Assembled *input, const Statement *statement, Error *err) {
    (void)error_note(err, "the file states whether it is for xnack: give -mcpu=%s:xnack%c",
                     input->pipeline->job->target.name, *statement->operands == '0' ? '-' : '+');
}

static bool states_wave64(Bytes text) {
    for (Bytes line, word; text_next_line(&line, &text);)
        if (text_next_word(&word, &line) && bytes_equal(word, bytes_of_text("amdhsa_wavefront_size32")) &&
            text_next_word(&word, &line))
            return bytes_equal(word, bytes_of_text("0"));
    return false;
}

void assembly_explain(const Assembled *input, Bytes log, Error *err) {
    static const struct {
        const char *directive;
        void (*explain)(const Assembled *input, const Statement *statement, Error *err);
    } causes[] = {
        {".end_amdgpu_metadata", explain_metadata},       {".amdgcn_target", explain_target},
        {".amdhsa_code_object_version", explain_version}, {".amdhsa_reserve_xnack_mask", explain_xnack},
        {".hsa_code_object_version", explain_version_2},  {".hsa_code_object_isa", explain_version_2},
        {".amdgpu_hsa_kernel", explain_version_2},        {".amd_amdgpu_hsa_metadata", explain_version_2},
    };
    Statement statement;
    if (!find_statement(&statement, input, log))
        return;
    for (size_t i = 0; i < COUNT_OF(causes); i++) {
        if (text_equal(statement.directive, causes[i].directive)) {
            causes[i].explain(input, &statement, err);
            return;
        }
    }
    const Processor *processor = input->pipeline->job->target.processor;
    if (processor && processor->flags & PROCESSOR_WAVE32 && states_wave64(input->text) &&
        !options_has_flag(input->pipeline->options, "-mwavefrontsize64"))
        (void)error_note(err, "the file states waves of 64 lanes: give -mwavefrontsize64");
}
