#include "compile/toolchain.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "compile/release.h"

#include <glob.h>

// Apart, because a wildcard reads the whole folder, and every run comes through here.
static const char *const comgr_patterns[] = {"{lib,lib64}/libamd_comgr.so.{3,2}",
                                             "lib/x86_64-linux-gnu/libamd_comgr.so.{3,2}",
                                             "lib/*-linux-gnu/libamd_comgr.so.{3,2}", NULL};

static const char *escape_for_glob(Arena *arena, const char *text) {
    Buffer escaped = {0};
    for (; *text; text++)
        buffer_printf(&escaped, "%s%c", strchr("\\*?[]{},", *text) ? "\\" : "", *text);
    const char *result = arena_text(arena, buffer_text(&escaped));
    buffer_free(&escaped);
    return result;
}

const char *toolchain_find_file(Arena *arena, const Toolchain *toolchain, const char *const *patterns) {
    const char *prefix = escape_for_glob(arena, toolchain->prefix);
    const char *found = NULL;
    for (; *patterns && !found; patterns++) {
        glob_t matches;
        if (glob(path_join(arena, prefix, *patterns), GLOB_BRACE, NULL, &matches) == 0)
            found = arena_text(arena, matches.gl_pathv[0]);
        globfree(&matches);
    }
    return found;
}

static bool look_in(Toolchain *toolchain, Arena *arena, const char *name, const char *prefix) {
    if (!prefix || !*prefix)
        return false;
    *toolchain = (Toolchain){.name = name, .prefix = path_resolve(arena, prefix)};
    const char *library = toolchain_find_file(arena, toolchain, comgr_patterns);
    toolchain->library = library ? path_resolve(arena, library) : NULL;
    return library != NULL;
}

static bool add_if_present(ToolchainList *list, Arena *arena, const char *name, const char *prefix) {
    Toolchain toolchain;
    return !look_in(&toolchain, arena, name, prefix) || VECTOR_PUSH(list, toolchain);
}

static bool add_versions_in(ToolchainList *list, Arena *arena, const char *folder, const char *name_start) {
    StrList names = {0};
    folder_list(&names, folder);
    if (names.count > 0)
        qsort(names.items, names.count, sizeof *names.items, text_compare_newest_first);
    bool ok = !names.failed;
    for (size_t i = 0; ok && i < names.count; i++)
        if (text_starts_with(names.items[i], name_start))
            ok = add_if_present(list, arena, arena_text(arena, names.items[i]),
                                path_join(arena, folder, names.items[i]));
    strlist_free(&names);
    return ok;
}

static bool add_installed(ToolchainList *list, Arena *arena) {
    for (size_t i = 0; release_at(i); i++) {
        const Release *release = release_at(i);
        const char *prefix = release_find(arena, release);
        // A folder of the same name in /opt holds other builds, and is then known by its prefix.
        for (size_t j = 0; prefix && j < list->count; j++)
            if (text_equal(list->items[j].name, release->name))
                list->items[j].name = list->items[j].prefix;
        if (!add_if_present(list, arena, release->name, prefix))
            return false;
    }
    return true;
}

bool toolchain_discover(ToolchainList *list, Arena *arena, Error *err) {
    bool ok = add_if_present(list, arena, "rocm-path", getenv("ROCM_PATH")) &&
              add_if_present(list, arena, "rocm", "/opt/rocm") &&
              add_versions_in(list, arena, "/opt", "rocm-") &&
              add_if_present(list, arena, "conda", getenv("CONDA_PREFIX")) &&
              add_if_present(list, arena, "system", "/usr") &&
              add_if_present(list, arena, "local", "/usr/local") && add_installed(list, arena);
    return (ok || error_no_memory(err)) && arena_check(arena, err);
}

static bool select_by_prefix(Toolchain *toolchain, Arena *arena, const char *prefix,
                             const ToolchainList *known, Error *err) {
    if (!look_in(toolchain, arena, arena_text(arena, prefix), prefix))
        return error_set(err, "no toolchain in '%s': it has no lib/libamd_comgr.so.2 or .3", prefix) ||
               error_note(err, "give the folder that holds lib/; 'hsacc toolchain list' shows those found");
    for (size_t i = 0; i < known->count; i++)
        if (text_equal(known->items[i].prefix, toolchain->prefix))
            toolchain->name = known->items[i].name;
    return true;
}

static bool select_by_name(Toolchain *toolchain, const char *name, const ToolchainList *known, Error *err) {
    Suggestion suggestion = {.typed = name ? name : ""};
    for (size_t i = 0; i < known->count; i++) {
        if (!name || text_equal(known->items[i].name, name)) {
            *toolchain = known->items[i];
            return true;
        }
        suggestion_offer(&suggestion, known->items[i].name);
    }
    if (!name)
        return error_set(err, "no toolchain found: looked for comgr in ROCM_PATH, /opt/rocm*, CONDA_PREFIX "
                              "and the system") ||
               error_note(err, "install ROCm, or Debian's libamd-comgr-dev, or give --toolchain=PREFIX") ||
               error_note(err, "'hsacc toolchain install %s' adds one without root", release_at(0)->name);
    (void)error_set(err, "no toolchain is named '%s'", name);
    if (release_by_name(name))
        return error_note(err, "'hsacc toolchain install %s' adds it", name);
    if (suggestion.best)
        (void)error_note(err, "did you mean '%s'?", suggestion.best);
    return error_note(err, "'hsacc toolchain list' shows the names; a folder needs a slash, as in './%s'",
                      name);
}

const char *toolchain_choice(const char *flag) {
    const char *choice = flag && *flag ? flag : getenv("HSACC_TOOLCHAIN");
    return choice && *choice ? choice : NULL;
}

bool toolchain_select(Toolchain *toolchain, Arena *arena, const char *choice, Error *err) {
    choice = toolchain_choice(choice);
    ToolchainList known = {0};
    bool ok = toolchain_discover(&known, arena, err) &&
              (choice && strchr(choice, '/') ? select_by_prefix(toolchain, arena, choice, &known, err)
                                             : select_by_name(toolchain, choice, &known, err));
    VECTOR_FREE(&known);
    return ok && arena_check(arena, err);
}
