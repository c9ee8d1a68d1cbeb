#include "compile/hip/hip_prologue.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "base/text.h"

enum { MOST_HEADERS = 64 };

typedef struct {
    HipPrologue *prologue;
    Pipeline *pipeline;
    unsigned headers_read;
} Scan;

static void scan_text(Scan *scan, const char *folder, Bytes text);

static bool scan_file(Scan *scan, const char *folder, const char *name) {
    const char *path = path_join(&scan->pipeline->arena, folder, name);
    Buffer text = {0};
    Error ignored;
    bool found = file_exists(path);
    if (found && scan->headers_read++ < MOST_HEADERS && file_read(&text, path, &ignored))
        scan_text(scan, path_folder(&scan->pipeline->arena, path), buffer_bytes(&text));
    else if (found)
        scan->prologue->unclear = true;
    buffer_free(&text);
    return found;
}

// `folder` is that of the including file, or NULL for <name>.
static void scan_header(Scan *scan, const char *folder, const char *name) {
    if (text_equal(name, "hip/hip_runtime.h")) {
        scan->prologue->includes_runtime = true;
        return;
    }
    if (folder && scan_file(scan, folder, name))
        return;
    Pipeline *pipeline = scan->pipeline;
    for (size_t i = 0; i < pipeline->options->paths.count; i++)
        if (pipeline->options->paths.items[i].kind <= PATH_SYSTEM_FOLDER &&
            scan_file(scan,
                      source_names_locate(&pipeline->arena, pipeline->job->names,
                                          pipeline->job->names->flag_paths[i]),
                      name))
            return;
    // The C and C++ libraries' headers, which have no folder, do not configure HIP's.
    scan->prologue->unclear |= strchr(name, '/') != NULL;
}

static void scan_directive(Scan *scan, const char *folder, Bytes rest) {
    Arena *arena = &scan->pipeline->arena;
    Bytes word;
    if (!text_next_word(&word, &rest))
        return;
    const char *directive = arena_text_n(arena, word.data, word.size);
    const char *operand = arena_text_n(arena, rest.data, rest.size);
    operand += strspn(operand, " \t");
    if (text_equal(directive, "define") || text_equal(directive, "undef")) {
        if (text_next_word(&word, &rest))
            strlist_add_n(&scan->prologue->macros, (const char *)word.data, word.size);
    } else if (text_equal(directive, "include") && (*operand == '"' || *operand == '<')) {
        scan_header(scan, *operand == '"' ? folder : NULL,
                    arena_text_n(arena, operand + 1, strcspn(operand + 1, "\">")));
    } else if (!text_equal(directive, "line") &&
               !(text_equal(directive, "pragma") && text_starts_with(operand, "once"))) {
        // After a condition, the include may never be reached; other directives can change its meaning.
        scan->prologue->unclear = true;
    }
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
    while (!scan->prologue->includes_runtime && (skip_blanks(&text), text_next_line(&line, &text))) {
        if (bytes_start_with(line, "#"))
            scan_directive(scan, folder, line);
        else
            scan->prologue->unclear = true;
    }
}

void hip_prologue_scan(HipPrologue *prologue, Pipeline *pipeline, const Source *source) {
    *prologue = (HipPrologue){0};
    Scan scan = {.prologue = prologue, .pipeline = pipeline};
    const SourceNames *names = pipeline->job->names;
    for (size_t i = 0; i < pipeline->options->paths.count; i++)
        if (pipeline->options->paths.items[i].kind == PATH_HEADER)
            scan_header(&scan, names->root, names->flag_paths[i]);
    scan_text(&scan,
              path_folder(&pipeline->arena, source_names_locate(&pipeline->arena, names, source->name)),
              source->content);
    prologue->unclear |= prologue->macros.failed;
}
