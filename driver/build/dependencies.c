#include "build/dependencies.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "base/text.h"
#include "build/cache/snapshot.h"
#include "compile/depfile.h"

static bool is_system_header(const char *path, const Job *job, const OriginRules *rules) {
    if (snapshot_origin(path, rules) != ORIGIN_PROJECT)
        return true;
    for (size_t i = 0; i < job->options->paths.count; i++)
        if (job->options->paths.items[i].kind == PATH_SYSTEM_FOLDER &&
            path_is_inside(path, job->names->flag_paths[i]))
            return true;
    return false;
}

// The device libraries that were unpacked into the cache folder come from the libraries in info->files.
static void add_toolchain(StrList *listed, Arena *arena, const CompilerInfo *info) {
    strlist_add_list(listed, &info->files);
    if (!info->library_folder || path_is_inside(info->library_folder, info->prepared))
        return;
    StrList names = {0};
    folder_list(&names, info->library_folder);
    for (size_t i = 0; i < names.count; i++)
        if (text_ends_with(names.items[i], ".bc"))
            strlist_add(listed, path_join(arena, info->library_folder, names.items[i]));
    listed->failed |= names.failed;
    strlist_free(&names);
}

void dependencies_select(StrList *listed, const StrList *read, const Job *job, const CompilerInfo *info) {
    Arena arena = {0};
    bool user_only = job->options->dependencies.user_only;
    const OriginRules rules = user_only ? origin_rules(&arena, job, info) : (OriginRules){0};
    for (size_t i = 0; i < read->count; i++) {
        const char *path = read->items[i];
        // make must not come to depend on the cache folder, which may be emptied at any time.
        if (!path_is_inside(path, info->prepared) && !(user_only && is_system_header(path, job, &rules)))
            strlist_add(listed, source_names_spell(&arena, job->names, path));
    }
    strlist_drop_repeats(listed);
    if (job->options->dependencies.full)
        add_toolchain(listed, &arena, info);
    listed->failed |= arena.failed || read->failed;
    arena_free(&arena);
}

void dependencies_locate_own(StrList *paths, const StrList *read, const Job *job, const CompilerInfo *info) {
    Arena arena = {0};
    const OriginRules rules = origin_rules(&arena, job, info);
    for (size_t i = 0; i < read->count; i++)
        if (!path_is_inside(read->items[i], info->prepared) && !is_system_header(read->items[i], job, &rules))
            strlist_add(paths, source_names_locate(&arena, job->names, read->items[i]));
    paths->failed |= arena.failed || read->failed;
    arena_free(&arena);
}

static void add_rule_names(Buffer *out, const Unit *unit, const DependencyOptions *options) {
    size_t start = out->size;
    strlist_join(out, &options->rule_names, " ");
    bool named = options->rule_names.count + options->quoted_names.count > 0;
    const char *const *names = named ? (const char *const *)options->quoted_names.items : unit->outputs;
    for (size_t i = 0; i < (named ? options->quoted_names.count : unit->output_count); i++) {
        if (out->size > start)
            buffer_add_char(out, ' ');
        depfile_add_name(out, names[i], DEPFILE_OUTPUT);
    }
}

static bool is_input(const Unit *unit, const char *file) {
    for (size_t i = 0; i < unit->input_count; i++)
        if (text_equal(unit->inputs[i].path, file))
            return true;
    return false;
}

static void add_file(Buffer *out, const char *file, const DependencyOptions *options, DepfileRole role) {
    Arena arena = {0};
    bool goes_up = (options->full || file[0] == '/') && strstr(file, "../");
    if (options->full && file[0] != '/')
        file = path_join(&arena, path_resolve(&arena, "."), file);
    // Ninja drops ".." by spelling alone. Behind a link, as in /lib/gcc/.../../include, it would then miss
    // the file and rebuild every time.
    if (goes_up)
        file = path_resolve(&arena, file);
    depfile_add_name(out, file, role);
    out->failed |= arena.failed;
    arena_free(&arena);
}

void dependencies_add_rule(Buffer *out, const Unit *unit, const DependencyOptions *options,
                           const StrList *files) {
    add_rule_names(out, unit, options);
    buffer_add_char(out, ':');
    // make would take "a=b" in the first place for a variable of the target. CMake has a parser of its own.
    if (files->count > 0 && !options->full && strchr(files->items[0], '='))
        buffer_add_text(out, " /dev/null");
    for (size_t i = 0; i < files->count; i++) {
        buffer_add_text(out, i == 0 ? " " : " \\\n  ");
        add_file(out, files->items[i], options, DEPFILE_INPUT);
    }
    buffer_add_char(out, '\n');
    for (size_t i = 0; options->phony && i < files->count; i++) {
        if (is_input(unit, files->items[i]))
            continue;
        add_file(out, files->items[i], options, DEPFILE_PHONY);
        buffer_add_text(out, ":\n");
    }
    out->failed |= files->failed;
}
