#include "compile/hip/hip_guess.h"

#include "base/os/path.h"
#include "base/text.h"
#include "compile/hip/hip_header.h"

enum { MOST_HEADERS = 64 };

typedef struct {
    Pipeline *pipeline;
    unsigned headers_read;
    bool found;
} Scan;

static void scan_text(Scan *scan, const char *folder, Bytes text);

// Folders and names are canonical.
static bool scan_file(Scan *scan, const char *folder, const char *name) {
    Pipeline *pipeline = scan->pipeline;
    Fact fact = {.kind = LOOKUP_MISSING, .name = path_join(&pipeline->arena, folder, name)};
    const char *path = source_names_locate(&pipeline->arena, pipeline->job->names, fact.name);
    struct stat status;
    if (stat(path, &status) == 0)
        fact.kind = S_ISDIR(status.st_mode) ? LOOKUP_FOLDER : LOOKUP_FILE;

    Buffer text = {0};
    Error ignored;
    if (fact.kind == LOOKUP_FILE && scan->headers_read++ < MOST_HEADERS && S_ISREG(status.st_mode) &&
        job_read_input(&text, &fact.stamp, path, &ignored)) {
        fact.kind = LOOKUP_READ;
        scan_text(scan, path_folder(&pipeline->arena, fact.name), buffer_bytes(&text));
    }
    facts_add(&pipeline->result->facts, fact);
    buffer_free(&text);
    return fact.kind == LOOKUP_FILE || fact.kind == LOOKUP_READ;
}

// `folder` is that of the including file, or NULL for <name>.
static void scan_header(Scan *scan, const char *folder, const char *name) {
    scan->found |= text_equal(name, HIP_RUNTIME_HEADER);
    if (scan->found || (folder && scan_file(scan, folder, name)))
        return;
    Pipeline *pipeline = scan->pipeline;
    for (size_t i = 0; i < pipeline->options->paths.count; i++)
        if (pipeline->options->paths.items[i].kind <= PATH_SYSTEM_FOLDER &&
            scan_file(scan, pipeline->job->names->flag_paths[i], name))
            return;
}

static void scan_directive(Scan *scan, const char *folder, Bytes rest) {
    Arena *arena = &scan->pipeline->arena;
    Bytes word;
    if (!text_next_word(&word, &rest) || !bytes_equal(word, bytes_of_text("include")))
        return;
    const char *operand = arena_text_n(arena, rest.data, rest.size);
    operand += strspn(operand, " \t");
    if (*operand == '"' || *operand == '<')
        scan_header(scan, *operand == '"' ? folder : NULL,
                    arena_text_n(arena, operand + 1, strcspn(operand + 1, "\">")));
}

// Takes white space and comments off the front.
static void skip_blanks(Bytes *text) {
    while (text->size > 0) {
        size_t skip = is_space(text->data[0]) ? 1 : bytes_start_with(*text, "\xef\xbb\xbf") ? 3 : 0;
        if (bytes_start_with(*text, "/*") || bytes_start_with(*text, "//")) {
            const char *close = text->data[1] == '*' ? "*/" : "\n";
            const uint8_t *end = memmem(text->data + 2, text->size - 2, close, strlen(close));
            skip = end ? (size_t)(end - text->data) + strlen(close) : text->size;
        }
        if (skip == 0)
            return;
        *text = (Bytes){text->data + skip, text->size - skip};
    }
}

static void scan_text(Scan *scan, const char *folder, Bytes text) {
    Bytes line;
    while (!scan->found && (skip_blanks(&text), text_next_line(&line, &text)))
        if (bytes_start_with(line, "#"))
            scan_directive(scan, folder, line);
}

bool hip_guess_includes_runtime(Pipeline *pipeline, const Source *source) {
    Scan scan = {.pipeline = pipeline};
    for (size_t i = 0; i < pipeline->options->paths.count; i++)
        if (path_kind_is_header(pipeline->options->paths.items[i].kind))
            scan_header(&scan, ".", pipeline->job->names->flag_paths[i]);
    scan_text(&scan, path_folder(&pipeline->arena, source->name), source->content);
    return scan.found;
}
