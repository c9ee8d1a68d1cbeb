#include "toolchain/toolchain.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "base/text.h"
#include "toolchain/find/spack.h"
#include "toolchain/release.h"

#define OWN_LIBRARIES "usr/lib/x86_64-linux-gnu"
// AMD's wheels. The development one is a whole ROCm, once `rocm-sdk init` has unpacked it.
#define WHEEL_FOLDERS "{lib,lib64}/python3*/{site,dist}-packages/_rocm_sdk_"

// Apart, because a wildcard reads the whole folder, and every run comes through here.
static const char *const comgr_patterns[] = {"{lib,lib64}/libamd_comgr.so.{3,2}",
                                             "lib/x86_64-linux-gnu/libamd_comgr.so.{3,2}",
                                             "lib/*-linux-gnu/libamd_comgr.so.{3,2}", NULL};

const char *toolchain_find_file(Arena *arena, const Toolchain *toolchain, const char *const *patterns) {
    const char *found = NULL;
    for (; *patterns && !found; patterns++) {
        found = path_find(arena, toolchain->prefix, *patterns);
        for (size_t i = 0; !found && i < TOOLCHAIN_MOST_PARTS && toolchain->parts[i]; i++)
            found = path_find(arena, toolchain->parts[i], *patterns);
    }
    return found;
}

Toolchain toolchain_copy(Arena *arena, const Toolchain *toolchain) {
    Toolchain copy = {.name = arena_text(arena, toolchain->name),
                      .prefix = arena_text(arena, toolchain->prefix),
                      .library = arena_text(arena, toolchain->library),
                      .loader = toolchain->loader ? arena_text(arena, toolchain->loader) : NULL};
    for (size_t i = 0; i < TOOLCHAIN_MOST_PARTS && toolchain->parts[i]; i++)
        copy.parts[i] = arena_text(arena, toolchain->parts[i]);
    return copy;
}

void toolchain_add_program(StrList *arguments, const Toolchain *toolchain, const char *program) {
    if (toolchain->loader) {
        STRLIST_ADD(arguments, toolchain->loader, "--inhibit-cache", "--library-path");
        strlist_addf(arguments, "%s/" OWN_LIBRARIES, toolchain->prefix);
    }
    strlist_add(arguments, program);
}

// The loader splits its path at the first two, and clang's -ffile-prefix-map at the third.
bool toolchain_check_place(const char *prefix, Error *err) {
    const char *mark = strpbrk(prefix, ":;=");
    return !mark || error_set(err, "a toolchain cannot work from '%s', whose name has a '%c'", prefix, *mark);
}

static bool find_library(Toolchain *toolchain, Arena *arena) {
    const char *library = toolchain_find_file(arena, toolchain, comgr_patterns);
    toolchain->library = library ? path_resolve(arena, library) : NULL;
    return library != NULL;
}

static bool look_in(Toolchain *toolchain, Arena *arena, const char *name, const char *prefix) {
    if (!prefix || !*prefix || !folder_exists(prefix))
        return false;
    prefix = path_resolve(arena, prefix);
    *toolchain = (Toolchain){.name = name, .prefix = prefix};
    const char *loader = path_join(arena, prefix, OWN_LIBRARIES "/ld-linux-x86-64.so.2");
    if (file_exists(loader) && file_exists(release_marker(arena, prefix))) {
        toolchain->loader = loader;
        toolchain->parts[0] = path_join(arena, prefix, "usr");
    } else {
        spack_add_dependencies(toolchain, arena);
    }
    return find_library(toolchain, arena);
}

static bool look_for_wheels(Toolchain *toolchain, Arena *arena, const char *name, const char *environment) {
    return environment && *environment &&
           (look_in(toolchain, arena, name, path_find(arena, environment, WHEEL_FOLDERS "devel*")) ||
            look_in(toolchain, arena, name, path_find(arena, environment, WHEEL_FOLDERS "core*")));
}

static bool add_if_present(ToolchainList *list, Arena *arena, const char *name, const char *prefix) {
    Toolchain toolchain;
    return !look_in(&toolchain, arena, name, prefix) || VECTOR_PUSH(list, toolchain);
}

// For the searches that often lead to one that has a name already.
static bool add_if_new(ToolchainList *list, const Toolchain *toolchain) {
    for (size_t i = 0; i < list->count; i++)
        if (text_equal(list->items[i].library, toolchain->library))
            return true;
    return VECTOR_PUSH(list, *toolchain);
}

// The prefix of the first hipcc on PATH, unless that is the system's.
static const char *find_prefix_on_path(Arena *arena) {
    StrList folders = {0};
    strlist_split(&folders, getenv("PATH") ? getenv("PATH") : "", ":");
    const char *program = NULL;
    for (size_t i = 0; !program && i < folders.count; i++) {
        const char *path = path_join(arena, folders.items[i], "hipcc");
        program = *path == '/' && file_exists(path) ? path_resolve(arena, path) : NULL;
    }
    strlist_free(&folders);
    const char *prefix = program ? path_folder(arena, path_folder(arena, program)) : NULL;
    return prefix && !text_equal(prefix, "/usr") ? prefix : NULL;
}

// What the user has activated, loaded or put on PATH.
static bool add_active(ToolchainList *list, Arena *arena) {
    const char *on_path = find_prefix_on_path(arena);
    Toolchain found;
    bool has_wheels = look_for_wheels(&found, arena, "python", getenv("VIRTUAL_ENV")) ||
                      look_for_wheels(&found, arena, "python", getenv("CONDA_PREFIX")) ||
                      look_for_wheels(&found, arena, "python", on_path);
    if (has_wheels && !add_if_new(list, &found))
        return false;
    found = (Toolchain){.name = "spack"};
    if (spack_find_loaded(&found, arena) && find_library(&found, arena) && !add_if_new(list, &found))
        return false;
    if (look_in(&found, arena, "rocm-home", getenv("ROCM_HOME")) && !text_equal(found.prefix, "/usr") &&
        !add_if_new(list, &found))
        return false;
    return !look_in(&found, arena, "path", on_path) || text_equal(found.prefix, "/usr/local") ||
           add_if_new(list, &found);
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
              add_if_present(list, arena, "conda", getenv("CONDA_PREFIX")) && add_active(list, arena) &&
              add_if_present(list, arena, "system", "/usr") &&
              add_if_present(list, arena, "local", "/usr/local") && add_installed(list, arena);
    return (ok || error_no_memory(err)) && arena_check(arena, err);
}

static bool select_by_prefix(Toolchain *toolchain, Arena *arena, const char *prefix,
                             const ToolchainList *known, Error *err) {
    const char *name = arena_text(arena, prefix);
    if (!look_in(toolchain, arena, name, prefix) && !look_for_wheels(toolchain, arena, name, prefix))
        return error_set(err, "no toolchain in '%s': it has no lib/libamd_comgr.so.2 or .3", prefix) ||
               error_note(err, "give the folder that holds lib/; 'hsacc toolchain list' shows those found");
    for (size_t i = 0; i < known->count; i++)
        if (text_equal(known->items[i].prefix, toolchain->prefix))
            *toolchain = known->items[i];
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
        return error_set(err, "no toolchain found: looked for comgr in ROCM_PATH, /opt/rocm*, the active "
                              "conda, Python and Spack environments, and the system") ||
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

bool toolchain_select_among(Toolchain *toolchain, Arena *arena, const char *choice,
                            const ToolchainList *known, Error *err) {
    choice = toolchain_choice(choice);
    return (choice && strchr(choice, '/') ? select_by_prefix(toolchain, arena, choice, known, err)
                                          : select_by_name(toolchain, choice, known, err)) &&
           arena_check(arena, err);
}

bool toolchain_select(Toolchain *toolchain, Arena *arena, const char *choice, Error *err) {
    ToolchainList known = {0};
    bool ok = toolchain_discover(&known, arena, err) &&
              toolchain_select_among(toolchain, arena, choice, &known, err);
    VECTOR_FREE(&known);
    return ok;
}
