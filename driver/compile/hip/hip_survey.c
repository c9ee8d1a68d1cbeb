#include "compile/hip/hip_survey.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "base/text.h"
#include "compile/hip/standard_headers.h"

#include <sys/stat.h>

enum { MOST_FILES = 2000, LARGEST_FILE = 64 << 20 };

typedef struct {
    HipSurvey *survey;
    const Options *options;
    Arena arena;
    StrList files[NEED_COUNT]; // the user's
    Certainty certainty;       // of the text at hand
} Scan;

static Bytes skip(Bytes text, size_t count) {
    return (Bytes){text.data + count, text.size - count};
}

static size_t length_through(Bytes text, size_t from, const char *close) {
    const uint8_t *end = memmem(text.data + from, text.size - from, close, strlen(close));
    return end ? (size_t)(end - text.data) + strlen(close) : text.size;
}

// One that is not closed, like an apostrophe in #error, ends with its line.
static size_t literal_length(Bytes text) {
    size_t length = 1;
    while (length < text.size && text.data[length] != text.data[0] && text.data[length] != '\n')
        length += text.data[length] == '\\' ? 2 : 1;
    return length < text.size ? length + 1 : text.size;
}

// Takes a word, a literal or one other character off `rest`, after any white space and comments.
static bool next_token(Bytes *token, Bytes *rest) {
    while (rest->size > 0) {
        uint8_t first = rest->data[0];
        size_t length = first == '"' || first == '\'' ? literal_length(*rest) : 1;
        while (is_word_char(first) && length < rest->size &&
               (is_word_char(rest->data[length]) || (is_digit(first) && rest->data[length] == '\'')))
            length++;
        bool is_comment = first == '/' && (bytes_start_with(*rest, "//") || bytes_start_with(*rest, "/*"));
        if (is_comment)
            length = length_through(*rest, 2, rest->data[1] == '/' ? "\n" : "*/");
        *token = (Bytes){rest->data, length};
        *rest = skip(*rest, length);
        if (!is_comment && !is_space(first))
            return true;
    }
    return false;
}

static bool is(Bytes token, const char *text) {
    return token.size > 0 && token.data[0] == (uint8_t)*text && bytes_equal(token, bytes_of_text(text));
}

static bool find_in(Scan *scan, const char *folder, const char *name, bool is_users) {
    const char *path = path_join(&scan->arena, folder, name);
    if (!file_exists(path))
        return false;
    if (is_users && scan->files[scan->certainty].count < MOST_FILES)
        strlist_add_unique(&scan->files[scan->certainty], path_resolve(&scan->arena, path));
    return true;
}

// `folder` is that of the including file, or NULL for <name>.
static void add_header(Scan *scan, const char *folder, const char *name) {
    StrList *headers = &scan->survey->headers[scan->certainty];
    if (strlist_contains(headers, name) || (folder && find_in(scan, folder, name, true)))
        return;
    for (size_t i = 0; i < scan->options->paths.count; i++) {
        const PathFlag *flag = &scan->options->paths.items[i];
        if (flag->kind <= PATH_SYSTEM_FOLDER &&
            find_in(scan, flag->path, name, flag->kind == PATH_USER_FOLDER))
            return;
    }
    strlist_add(headers, name);
}

static void scan_include(Scan *scan, const char *folder, Bytes rest) {
    Bytes open, line;
    if (!next_token(&open, &rest) || (open.data[0] != '"' && open.data[0] != '<'))
        return;
    bool is_quoted = open.data[0] == '"';
    rest = (Bytes){open.data + 1, rest.size + open.size - 1};
    const uint8_t *end =
        text_next_line(&line, &rest) ? memchr(line.data, is_quoted ? '"' : '>', line.size) : NULL;
    if (end && end > line.data)
        add_header(scan, is_quoted ? folder : NULL,
                   arena_text_n(&scan->arena, line.data, (size_t)(end - line.data)));
}

static bool take(Bytes *rest, const char *text) {
    Bytes token, after = *rest;
    bool found = next_token(&token, &after) && is(token, text);
    *rest = found ? after : *rest;
    return found;
}

static bool is_defined(const Scan *scan, Bytes name) {
    bool defined = is(name, "__HIP__") || is(name, "__HIPCC__") || is(name, "__HIP_PLATFORM_AMD__") ||
                   is(name, "__cplusplus");
    for (size_t i = 0; i < scan->options->macros.count; i++) {
        const char *macro = scan->options->macros.items[i], *spelled = macro + strlen("-D");
        if (bytes_equal(name, (Bytes){(const uint8_t *)spelled, strcspn(spelled, "=(")}))
            defined = macro[1] == 'D';
    }
    return defined;
}

// `rest` follows the directive's name, which is one of the three that begin with "if".
static bool surely_holds(const Scan *scan, Bytes directive, Bytes rest) {
    Bytes line, name, next;
    if (!text_next_line(&line, &rest))
        return false;
    bool negated = is(directive, "ifndef") || take(&line, "!");
    if (is(directive, "if") && !take(&line, "defined"))
        return false;
    take(&line, "(");
    if (!next_token(&name, &line))
        return false;
    take(&line, ")");
    if (next_token(&next, &line) && !is(next, "|"))
        return false;
    if (!negated)
        return is_defined(scan, name);
    return !is_defined(scan, name) && take(&rest, "#") && take(&rest, "define") && next_token(&next, &rest) &&
           bytes_equal(next, name);
}

// `doubts` counts the open conditions from the outermost that may be false.
static void follow_conditions(size_t *doubts, const Scan *scan, Bytes directive, Bytes rest) {
    if (is(directive, "if") || is(directive, "ifdef") || is(directive, "ifndef"))
        *doubts += *doubts > 0 || !surely_holds(scan, directive, rest);
    else if (is(directive, "endif"))
        *doubts -= *doubts > 0;
    else if (is(directive, "else") || bytes_start_with(directive, "elif"))
        *doubts += *doubts == 0;
}

static void scan_text(Scan *scan, const char *folder, Bytes text, Certainty of_file) {
    HipSurvey *survey = scan->survey;
    Bytes before_last = {0}, last = {0};
    size_t doubts = 0;
    for (Bytes token; next_token(&token, &text); before_last = last, last = token) {
        if (is(last, "#"))
            follow_conditions(&doubts, scan, token, text);
        scan->certainty = doubts > 0 ? NEED_POSSIBLE : of_file;
        if (is(last, "#") && is(token, "include"))
            scan_include(scan, folder, text);
        survey->defines_main |=
            is(token, "(") && is(last, "main") && (is(before_last, "int") || is(before_last, "auto"));
        survey->launches_kernels |=
            scan->certainty == NEED_SURE &&
            ((is(token, "<") && !is(last, "operator") && bytes_start_with(text, "<<")) ||
             is(token, "hipLaunchKernelGGL") || is(token, "hipMalloc"));
    }
}

// Only a regular file, since a pipe can be read only once.
static void scan_file(Scan *scan, const char *path, Certainty certainty) {
    struct stat status;
    Buffer text = {0};
    Error ignored;
    if (stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size <= LARGEST_FILE &&
        file_read(&text, path, &ignored))
        scan_text(scan, path_folder(&scan->arena, path), buffer_bytes(&text), certainty);
    buffer_free(&text);
}

void hip_survey_add(HipSurvey *survey, const Options *options, const Input *input) {
    Scan scan = {.survey = survey, .options = options};
    for (size_t i = 0; i < options->paths.count; i++)
        if (path_kind_is_header(options->paths.items[i].kind))
            add_header(&scan, ".", options->paths.items[i].path);
    if (input->content.data)
        scan_text(&scan, ".", input->content, NEED_SURE);
    else
        scan_file(&scan, input->path, NEED_SURE);
    for (Certainty certainty = 0; certainty < NEED_COUNT; certainty++) {
        for (size_t i = 0; i < scan.files[certainty].count; i++) // which grows meanwhile
            scan_file(&scan, scan.files[certainty].items[i], certainty);
        strlist_free(&scan.files[certainty]);
    }
    arena_free(&scan.arena);
}

static bool is_in(Arena *arena, const char *folder, const char *name) {
    return folder && file_exists(path_join(arena, folder, name));
}

static bool has_header(Arena *arena, const char *name, HeaderPlaces places, HipHeaders kind,
                       const CompilerInfo *info) {
    static const char *const system_folders[] = {"usr/include/c++/*", "usr/include", "usr/local/include",
                                                 "usr/include/*-linux-gnu", "usr/include/*-linux-gnu/c++/*"};
    if (is_in(arena, places.hip_folder, name) ||
        (info->resource_folder && is_in(arena, path_join(arena, info->resource_folder, "include"), name)))
        return true;
    if (kind == HIP_HEADERS_BUILT_IN)
        return standard_headers_have(name);
    for (size_t i = 0; i < COUNT_OF(system_folders) && !strpbrk(name, "\\*?[{"); i++)
        if (path_find(arena, places.sysroot ? places.sysroot : "/",
                      path_join(arena, system_folders[i], name)))
            return true;
    return false;
}

size_t hip_survey_count_missing(const HipSurvey *survey, Certainty certainty, const Options *options,
                                const CompilerInfo *info) {
    Arena arena = {0};
    HeaderPlaces given = header_places_given(&arena, options), places = header_places_used(given, info);
    HipHeaders kind = options->no_hip_headers ? HIP_HEADERS_INSTALLED : header_places_hip(given, info);
    size_t missing = 0;
    for (size_t i = 0; i < survey->headers[certainty].count; i++)
        missing += !has_header(&arena, survey->headers[certainty].items[i], places, kind, info);
    if (certainty == NEED_SURE && kind == HIP_HEADERS_BUILT_IN)
        missing += survey->launches_kernels;
    else if (certainty == NEED_SURE && !options->no_hip_headers) // which read the C++ library's
        missing += (size_t)(kind == HIP_HEADERS_NONE) + !has_header(&arena, "cmath", places, kind, info);
    arena_free(&arena);
    return missing;
}

void hip_survey_free(HipSurvey *survey) {
    for (Certainty certainty = 0; certainty < NEED_COUNT; certainty++)
        strlist_free(&survey->headers[certainty]);
}
