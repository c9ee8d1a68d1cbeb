// Finding the sources and the toolchain that a record names.

#include "base/os/file.h"
#include "base/os/path.h"
#include "base/text.h"
#include "build/record_job.h"
#include "verify/verify_steps.h"

#include <sys/stat.h>

const char *verify_reveal(Verification *verification, const char *text) {
    Arena *arena = &verification->arena;
    const StrList *outside = &verification->options->outside;
    for (size_t i = 0; i < outside->count; i++) {
        const char *mark = arena_printf(arena, RECORD_OUTSIDE "%zu>", i + 1);
        const char *at = strstr(text, mark);
        if (at)
            return arena_printf(arena, "%.*s%s%s", (int)(at - text), text,
                                path_resolve(arena, outside->items[i]), at + strlen(mark));
    }
    return text;
}

// A record may name a device or a pipe, which would never end.
static bool hash_file(Digest *digest, const char *path) {
    struct stat status;
    Buffer content = {0};
    Error ignored;
    bool ok = stat(path, &status) == 0 && S_ISREG(status.st_mode) && file_read(&content, path, &ignored);
    *digest = hash_bytes(buffer_bytes(&content));
    buffer_free(&content);
    return ok;
}

// Returns how many of the files are missing.
static size_t check_files(StrList *changes, Verification *verification, const char *root,
                          const RecordEntries *files) {
    size_t missing = 0;
    for (size_t i = 0; i < files->count; i++) {
        const char *name = verify_reveal(verification, files->items[i].name);
        Digest digest;
        // The rebuild finds a header that is included by its absolute path.
        if (text_starts_with(name, RECORD_OUTSIDE))
            continue;
        if (!hash_file(&digest, path_join(&verification->arena, root, name))) {
            strlist_addf(changes, "%s is missing", name);
            missing++;
        } else if (!text_equal(digest.hex, files->items[i].sha256)) {
            strlist_addf(changes, "%s has changed", name);
        }
    }
    return missing;
}

static void add_with_parents(StrList *folders, Arena *arena, const char *start) {
    for (const char *folder = path_resolve(arena, start);
         *folder == '/' && !strlist_contains(folders, folder) && !folders->failed;
         folder = path_folder(arena, folder))
        strlist_add(folders, folder);
}

static void list_possible_roots(StrList *folders, Verification *verification) {
    Arena *arena = &verification->arena;
    if (verification->options->root) {
        strlist_add(folders, verification->options->root);
        return;
    }
    add_with_parents(folders, arena, ".");
    add_with_parents(folders, arena, path_folder(arena, verification->file));
    folder_list(folders, ".");
}

bool verify_find_sources(Verification *verification, Error *err) {
    const Record *record = &verification->record;
    StrList folders = {0};
    StrList fewest = {0};
    list_possible_roots(&folders, verification);
    for (size_t i = 0; i < folders.count && (!verification->root || fewest.count > 0); i++) {
        StrList changes = {0};
        if (check_files(&changes, verification, folders.items[i], &record->inputs) == 0) {
            check_files(&changes, verification, folders.items[i], &record->headers);
            if (!verification->root || changes.count < fewest.count) {
                verification->root = arena_text(&verification->arena, folders.items[i]);
                strlist_free(&fewest);
                strlist_add_list(&fewest, &changes);
            }
        }
        strlist_free(&changes);
    }
    strlist_add_list(verification->changes, &fewest);
    strlist_free(&fewest);
    strlist_free(&folders);
    return verification->root ||
           error_set(err, "cannot find '%s'%s", record->inputs.items[0].name,
                     record->inputs.count > 1 ? " with the other inputs" : "") ||
           error_note(err, "name the folder that holds it with --root=FOLDER");
}

static bool check_components(StrList *changes, Verification *verification, Compiler *compiler, Error *err) {
    Arena *arena = &verification->arena;
    const RecordEntries *recorded = &verification->record.components;
    ComponentSet wanted = 0;
    Component component;
    for (size_t i = 0; i < recorded->count; i++)
        if (component_by_name(&component, recorded->items[i].name))
            wanted |= 1U << component;
    Record installed = {0};
    bool ok = record_add_components(&installed, compiler, wanted, err);
    for (size_t i = 0; ok && i < recorded->count; i++) {
        const RecordEntry *then = &recorded->items[i], *now = record_find(&installed.components, then->name);
        if (!now || !text_equal(now->sha256, then->sha256))
            strlist_addf(changes, "%s was %s, but toolchain '%s' has %s", then->name,
                         record_describe(arena, then), compiler_info(compiler)->toolchain.name,
                         now ? record_describe(arena, now) : "none");
    }
    record_free(&installed);
    return ok;
}

// Takes the toolchain when it differs from the record in fewer components than the one at hand.
static void try_toolchain(StrList *fewest, Verification *verification, const Toolchain *toolchain) {
    Error ignored;
    StrList changes = {0};
    Compiler *compiler = compiler_open(toolchain, &ignored);
    bool is_closer = compiler && check_components(&changes, verification, compiler, &ignored) &&
                     changes.count < fewest->count;
    compiler_close(is_closer ? verification->compiler : compiler);
    strlist_free(is_closer ? fewest : &changes);
    if (is_closer) {
        verification->compiler = compiler;
        *fewest = changes;
    }
}

bool verify_find_toolchain(Verification *verification, Error *err) {
    StrList changes = {0};
    ToolchainList others = {0};
    verification->compiler = compiler_open_choice(verification->options->toolchain, err);
    bool ok = verification->compiler && check_components(&changes, verification, verification->compiler, err);
    if (ok && changes.count > 0 && !verification->options->toolchain)
        ok = toolchain_discover(&others, &verification->arena, err);
    for (size_t i = 0; ok && changes.count > 0 && i < others.count; i++)
        try_toolchain(&changes, verification, &others.items[i]);
    strlist_add_list(verification->changes, &changes);
    VECTOR_FREE(&others);
    strlist_free(&changes);
    return ok;
}
