#include "toolchain/component.h"

#include "base/os/file.h"
#include "base/os/file_map.h"
#include "base/os/interrupt.h"
#include "base/os/path.h"
#include "base/text.h"
#include "store/stamp.h"
#include "toolchain/find/conda_prefix.h"
#include "toolchain/find/toolchain_parts.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

// Digests are stored in users' files, so what goes into one must never change.

enum { MEMO_VERSION = 1, DEEPEST_FOLDER = 8 };

typedef struct {
    Arena *arena;
    const char *root; // of a folder's files; NULL for libraries, whose names are paths
    StrList names;
    Stamp stamp;
} Listing;

typedef bool NameFilter(const char *relative_name);

bool component_has_clang_header(const char *relative_name) {
    static const char *const foreign[] = {"fuzzer", "omp", "orc", "profile", "sanitizer", "xray"};
    for (size_t i = 0; i < COUNT_OF(foreign); i++)
        if (text_starts_with(relative_name, foreign[i]))
            return false;
    return true;
}

static bool is_bitcode(const char *relative_name) {
    return text_ends_with(relative_name, ".bc");
}

// A folder's own times do not show an edit in place, so every file is looked at.
static void list_below(Listing *listing, const char *below, NameFilter *wanted, unsigned depth) {
    const char *path = path_join(listing->arena, listing->root, below);
    int folder = open(path, O_PATH | O_DIRECTORY | O_CLOEXEC);
    StrList names = {0};
    folder_list(&names, path);
    listing->names.failed |= names.failed;
    for (size_t i = 0; i < names.count; i++) {
        const char *name = path_join(listing->arena, below, names.items[i]);
        if (names.items[i][0] == '.' || (wanted && !wanted(name)))
            continue;
        unsigned mode = stamp_add(&listing->stamp, folder, names.items[i]);
        if (S_ISREG(mode))
            strlist_add(&listing->names, name);
        else if (S_ISDIR(mode) && depth < DEEPEST_FOLDER)
            list_below(listing, name, wanted, depth + 1);
    }
    strlist_free(&names);
    if (folder >= 0)
        close(folder);
}

static bool list_folder(Listing *listing, const char *parent, const char *name, NameFilter *wanted) {
    if (!parent)
        return false;
    listing->root = path_join(listing->arena, parent, name);
    list_below(listing, "", wanted, 0);
    return true;
}

static bool list_libraries(Listing *listing, const StrList *files, size_t first, size_t end) {
    for (size_t i = first; i < end; i++) {
        strlist_add(&listing->names, files->items[i]);
        stamp_add(&listing->stamp, AT_FDCWD, files->items[i]);
    }
    return true;
}

static bool list_translator(Listing *listing, const CompilerInfo *info) {
    const char *program = toolchain_parts_translator(listing->arena, info);
    if (!program)
        return false;
    StrList files = {0};
    STRLIST_ADD(&files, program, toolchain_parts_translator_library(listing->arena, info));
    listing->names.failed |= files.failed;
    list_libraries(listing, &files, 0, files.count);
    strlist_free(&files);
    return true;
}

// False when the toolchain lacks the component.
static bool list_component(Listing *listing, const CompilerInfo *info, Component component) {
    switch (component) {
    case COMPONENT_COMGR: return list_libraries(listing, &info->files, 0, 1);
    case COMPONENT_LLVM: // no files, when it is linked into comgr
        return list_libraries(listing, &info->files, 1, info->files.count);
    case COMPONENT_DEVICE_LIBRARIES: return list_folder(listing, info->library_folder, ".", is_bitcode);
    case COMPONENT_CLANG_HEADERS:
        return list_folder(listing, info->resource_folder, "include", component_has_clang_header);
    case COMPONENT_HIP_HEADERS: return list_folder(listing, info->hip_folder, "hip", NULL);
    case COMPONENT_SYSTEM_HEADERS:
        return info->toolchain.loader && list_folder(listing, info->toolchain.prefix, "usr/include", NULL);
    case COMPONENT_SPIRV_TRANSLATOR: return list_translator(listing, info);
    default: return false;
    }
}

static bool add_file(Hasher *hasher, const Listing *listing, const char *name, const char *prefix,
                     Error *err) {
    FileMap map;
    if (!file_map_open(&map, listing->root ? path_join(listing->arena, listing->root, name) : name, err))
        return false;
    if (listing->root)
        hasher_add(hasher, name, map.bytes);
    else
        hasher_add_text(hasher, "library", conda_neutral_digest(map.bytes, prefix).hex);
    file_map_close(&map);
    return true;
}

static bool hash_files(Digest *digest, const Listing *listing, const char *prefix, Error *err) {
    Hasher hasher = hasher_start();
    for (size_t i = 0; i < listing->names.count; i++)
        if (!interrupt_check(err) || !add_file(&hasher, listing, listing->names.items[i], prefix, err))
            return false;
    *digest = hasher_finish(&hasher);
    return true;
}

// The digest, then a checksum that ties it to the stamp.
static const char *memo_text(Arena *arena, Digest stamp, Digest digest) {
    Digest checksum = hash_bytes(bytes_of_text(arena_printf(arena, "%s %s", stamp.hex, digest.hex)));
    return arena_printf(arena, "%s %s\n", digest.hex, checksum.hex);
}

static bool recall(Digest *digest, Arena *arena, const char *path, Digest stamp) {
    Buffer memo = {0};
    Error ignored;
    bool ok = file_read(&memo, path, &ignored);
    snprintf(digest->hex, sizeof digest->hex, "%s", buffer_text(&memo));
    ok = ok && text_equal(buffer_text(&memo), memo_text(arena, stamp, *digest));
    buffer_free(&memo);
    return ok;
}

static bool find_digest(Digest *digest, Listing *listing, const CompilerInfo *info, Component component,
                        Error *err) {
    Arena *arena = listing->arena;
    const char *prefix = info->toolchain.prefix;
    hasher_add_number(&listing->stamp.hasher, "version", MEMO_VERSION);
    hasher_add_text(&listing->stamp.hasher, "prefix", prefix);
    Digest stamp = hasher_finish(&listing->stamp.hasher);
    const char *path = arena_printf(arena, "%s/%s.identity", info->prepared, component_name(component));
    if (recall(digest, arena, path, stamp))
        return true;
    // An edit from here on changes a settled stamp, so a digest of mixed content is never recalled.
    bool settled = stamp_is_settled(&listing->stamp);
    if (!hash_files(digest, listing, prefix, err))
        return error_context(err, "%s", info->title);
    Error ignored; // failing to remember costs only time
    if (settled)
        file_write(path, bytes_of_text(memo_text(arena, stamp, *digest)), &ignored);
    return true;
}

bool component_identify(ComponentIdentity *identity, const CompilerInfo *info, Component component,
                        Error *err) {
    const char *const versions[COMPONENT_COUNT] = {
        [COMPONENT_COMGR] = info->comgr_version, [COMPONENT_LLVM] = info->llvm_version};
    Arena arena = {0};
    Listing listing = {.arena = &arena, .stamp = stamp_start()};
    *identity = (ComponentIdentity){.present = list_component(&listing, info, component)};
    if (versions[component])
        snprintf(identity->version, sizeof identity->version, "%s", versions[component]);
    bool ok = strlist_check(&listing.names, err) && arena_check(&arena, err) &&
              (!identity->present || find_digest(&identity->digest, &listing, info, component, err));
    strlist_free(&listing.names);
    arena_free(&arena);
    return ok;
}
