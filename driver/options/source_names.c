#include "options/source_names.h"

#include "base/message.h"
#include "base/os/file.h"
#include "base/os/path.h"
#include "base/text.h"

// Both are absolute and end in a slash. A folder that shares only "/" with the root is no part of the
// project, and keeps its absolute name.
static const char *relative_to(Arena *arena, const char *root, const char *folder) {
    size_t shared = 0;
    for (size_t i = 0; root[i] && root[i] == folder[i]; i++)
        if (root[i] == '/')
            shared = i + 1;
    if (shared <= 1 && root[shared])
        return folder;
    const char *result = folder + shared;
    for (const char *rest = root + shared; *rest; rest++)
        if (*rest == '/')
            result = arena_printf(arena, "../%s", result);
    return result;
}

static const char *with_slash(Arena *arena, const char *folder) {
    return path_join(arena, folder, "");
}

// `spelled` is "" or ends in a slash.
static const char *add_folder(SourceNames *names, const char *spelled) {
    Arena *arena = &names->arena;
    const char *resolved = with_slash(arena, path_resolve(arena, *spelled ? spelled : "."));
    FolderName name = {relative_to(arena, with_slash(arena, names->root), resolved), spelled};
    arena->failed |= !VECTOR_PUSH(&names->folders, name);
    return name.canonical;
}

// Keeps clang from taking the name for a flag, a response file or a place below the sysroot.
static const char *as_argument(Arena *arena, const char *path) {
    return strchr("-@=", *path) ? arena_printf(arena, "./%s", path) : path;
}

// A link keeps its own name and folder, as clang looks for quoted includes beside the link.
static const char *add_file(SourceNames *names, const char *spelled) {
    const char *name = path_name(spelled);
    const char *folder = add_folder(names, arena_text_n(&names->arena, spelled, (size_t)(name - spelled)));
    return as_argument(&names->arena, arena_printf(&names->arena, "%s%s", folder, name));
}

static const char *add_flag_path(SourceNames *names, const PathFlag *flag) {
    if (path_kind_is_header(flag->kind) && !file_exists(flag->path))
        return flag->path; // to be found on the search path
    if (path_kind_is_header(flag->kind) || flag->kind == PATH_BITCODE)
        return add_file(names, flag->path);
    const char *folder = add_folder(names, with_slash(&names->arena, flag->path));
    size_t length = strlen(folder);
    return length == 0
               ? "."
               : as_argument(&names->arena, arena_text_n(&names->arena, folder, length - (length > 1)));
}

static void keep_spellings(SourceNames *names, const Options *options, const Input *inputs, size_t count) {
    for (size_t i = 0; i < count; i++)
        names->inputs[i] = inputs[i].path;
    for (size_t i = 0; i < options->paths.count; i++)
        names->flag_paths[i] = options->paths.items[i].path;
}

bool source_names_init(SourceNames *names, const Options *options, const Input *inputs, size_t count,
                       Error *err) {
    *names = (SourceNames){0};
    Arena *arena = &names->arena;
    names->root = path_resolve(arena, options->root ? options->root : path_folder(arena, inputs[0].path));
    names->inputs = arena_alloc(arena, count, sizeof *names->inputs);
    names->flag_paths = arena_alloc(arena, options->paths.count, sizeof *names->flag_paths);
    if (!names->inputs || !names->flag_paths)
        return error_no_memory(err);
    if (options->is_wrapped) {
        keep_spellings(names, options, inputs, count);
        return arena_check(arena, err);
    }
    for (size_t i = 0; i < count; i++) {
        const char *name = add_file(names, inputs[i].path);
        names->inputs[i] = inputs[i].content.data ? "-" : name;
    }
    for (size_t i = 0; i < options->paths.count; i++)
        names->flag_paths[i] = add_flag_path(names, &options->paths.items[i]);
    if (options->root)
        (void)add_folder(names, with_slash(arena, options->root));
    return arena_check(arena, err);
}

void source_names_free(SourceNames *names) {
    VECTOR_FREE(&names->folders);
    arena_free(&names->arena);
}

const char *source_names_locate(Arena *arena, const SourceNames *names, const char *canonical) {
    return path_join(arena, names->root, canonical);
}

static const char *without_dot(const char *path) {
    while (text_starts_with(path, "./") && path[2] != '-')
        path += 2;
    return path;
}

const char *source_names_spell(Arena *arena, const SourceNames *names, const char *canonical) {
    while (text_starts_with(canonical, "./"))
        canonical += 2;
    const FolderName *best = NULL;
    for (size_t i = 0; i < names->folders.count; i++) {
        const FolderName *folder = &names->folders.items[i];
        if ((canonical[0] == '/') == (folder->canonical[0] == '/') &&
            text_starts_with(canonical, folder->canonical) &&
            (!best || strlen(folder->canonical) > strlen(best->canonical)))
            best = folder;
    }
    if (!best)
        return canonical;
    return without_dot(arena_printf(arena, "%s%s", best->spelled, canonical + strlen(best->canonical)));
}

// The length of the file name in "NAME:LINE...", or 0.
static size_t location_name_length(Bytes text) {
    for (size_t i = 1; i + 1 < text.size; i++)
        if (text.data[i] == ':' && is_digit(text.data[i + 1]))
            return i;
    return 0;
}

// The back end's messages have their place after the label.
static void spell_line(Buffer *out, Arena *arena, const SourceNames *names, const LogLine *parsed) {
    static const char lead_in[] = "In file included from ";
    Bytes line = parsed->line;
    size_t start = bytes_start_with(line, lead_in) ? strlen(lead_in)
                   : parsed->place.size == 0       ? parsed->label.size
                                                   : 0;
    size_t length = location_name_length((Bytes){line.data + start, line.size - start});
    const char *name = arena_text_n(arena, line.data + start, length);
    // A name that is no file came from #line.
    if (length > 0 && !parsed->is_quoted && file_exists(source_names_locate(arena, names, name)))
        name = source_names_spell(arena, names, name);
    buffer_add(out, line.data, start);
    buffer_add_text(out, name);
    buffer_add(out, line.data + start + length, line.size - start - length);
    buffer_add_char(out, '\n');
}

void source_names_spell_log(Buffer *out, const SourceNames *names, Bytes log) {
    Arena arena = {0};
    for (LogLine line; log_next_line(&line, &log);)
        spell_line(out, &arena, names, &line);
    out->failed |= arena.failed;
    arena_free(&arena);
}
