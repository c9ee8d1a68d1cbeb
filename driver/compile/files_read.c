#include "compile/files_read.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "compile/depfile.h"

const char *files_read_ask(StrList *flags, Pipeline *pipeline) {
    const char *path = pipeline_scratch_path(pipeline, "source.d");
    if (!pipeline->options->dry_run)
        STRLIST_ADD(flags, "-Xclang", "-dependency-file", "-Xclang", path, "-Xclang", "-MT", "-Xclang",
                    "source", "-Xclang", "-sys-header-deps");
    return path;
}

// clang's list has a slash for each backslash in a name.
static void restore_backslashes(StrList *names, size_t first, const char *real) {
    for (size_t i = first; i < names->count; i++) {
        char *name = names->items[i];
        size_t same = 0;
        while (real[same] && name[same] == (real[same] == '\\' ? '/' : real[same]))
            same++;
        if (!real[same] && !name[same]) {
            memcpy(name, real, same);
            return;
        }
    }
}

bool files_read_collect(StrList *names, const char *list, const Facts *facts, Error *err) {
    Buffer text = {0};
    size_t first = names->count;
    bool ok = file_read(&text, list, err);
    depfile_parse(names, buffer_text(&text));
    for (size_t i = 0; i < facts->list.count; i++)
        if (facts->list.items[i].kind == LOOKUP_READ && strchr(facts->list.items[i].name, '\\'))
            restore_backslashes(names, first, facts->list.items[i].name);
    buffer_free(&text);
    return ok;
}

// clang opens a header again under each new spelling, so files are told apart by their stamps.
static void list_stamps(StrList *stamps, const Facts *facts, const StrList *names) {
    for (size_t i = 0; i < facts->list.count; i++)
        if (facts->list.items[i].kind == LOOKUP_READ &&
            strlist_sorted_contains(names, facts->list.items[i].name))
            strlist_addf(stamps, "%llx", (unsigned long long)facts->list.items[i].stamp);
    strlist_sort(stamps);
}

void files_read_complete(Pipeline *pipeline) {
    StrList *dependencies = &pipeline->result->dependencies;
    StrList listed = {0}, stamps = {0};
    for (size_t i = 0; i < dependencies->count; i++)
        strlist_add(&listed, facts_name(dependencies->items[i]));
    strlist_sort(&listed);
    list_stamps(&stamps, &pipeline->result->facts, &listed);

    for (size_t i = 0; i < pipeline->read.list.count; i++) {
        const Fact *fact = &pipeline->read.list.items[i];
        const char *stamp = arena_printf(&pipeline->arena, "%llx", (unsigned long long)fact->stamp);
        if (!strlist_sorted_contains(&stamps, stamp) &&
            !path_is_inside(fact->name, pipeline->info->library_folder) &&
            pipeline_follows_recipe(pipeline, RECIPE_EVERY_INPUT))
            strlist_add(dependencies, fact->name);
    }
    dependencies->failed |=
        listed.failed || stamps.failed || pipeline->read.arena.failed || pipeline->arena.failed;
    strlist_free(&stamps);
    strlist_free(&listed);
}
