#include "build/dependencies.h"

#include "base/path.h"
#include "base/text.h"
#include "build/snapshot.h"
#include "compile/depfile.h"

static bool is_system_header(const char *path, const Job *job, const CompilerInfo *info) {
    if (snapshot_origin(path, info) != ORIGIN_PROJECT)
        return true;
    for (size_t i = 0; i < job->options->paths.count; i++)
        if (job->options->paths.items[i].kind == PATH_SYSTEM_FOLDER &&
            path_is_inside(path, job->names->flag_paths[i]))
            return true;
    return false;
}

void dependencies_select(StrList *listed, const StrList *read, const Job *job, const CompilerInfo *info) {
    Arena arena = {0};
    for (size_t i = 0; i < read->count; i++) {
        const char *path = read->items[i];
        // make must not come to depend on the cache folder, which may be emptied at any time.
        if (!path_is_inside(path, info->prepared) &&
            !(job->options->dependencies.user_only && is_system_header(path, job, info)))
            strlist_add_unique(listed, source_names_spell(&arena, job->names, path));
    }
    listed->failed |= arena.failed || read->failed;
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
        depfile_add_name(out, names[i]);
    }
}

static bool is_input(const Unit *unit, const char *file) {
    for (size_t i = 0; i < unit->input_count; i++)
        if (text_equal(unit->inputs[i].path, file))
            return true;
    return false;
}

void dependencies_add_rule(Buffer *out, const Unit *unit, const DependencyOptions *options,
                           const StrList *files) {
    add_rule_names(out, unit, options);
    buffer_add_char(out, ':');
    for (size_t i = 0; i < files->count; i++) {
        buffer_add_text(out, i == 0 ? " " : " \\\n  ");
        depfile_add_name(out, files->items[i]);
    }
    buffer_add_char(out, '\n');
    for (size_t i = 0; options->phony && i < files->count; i++) {
        if (is_input(unit, files->items[i]))
            continue;
        depfile_add_name(out, files->items[i]);
        buffer_add_text(out, ":\n");
    }
    out->failed |= files->failed;
}
