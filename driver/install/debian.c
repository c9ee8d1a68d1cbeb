// A release made of Debian's packages: getting each, checked, and then unpacking or keeping it.

#include "install/installers.h"

#include "base/hash.h"
#include "base/os/file.h"
#include "base/os/interrupt.h"
#include "base/os/path.h"
#include "base/text.h"
#include "install/apt_mirror.h"
#include "install/download.h"
#include "install/unpack.h"
#include "toolchain/toolchain.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>

// An installation keeps its packages there, since the mirrors will not.
#define KEPT_PACKAGES "packages"

typedef struct {
    Arena *arena;
    const Release *release;
    const InstallOptions *options;
    const char *source_folder; // NULL when they come from the mirror
    Mirror *mirror;            // opened on first use
    const char *kept_folder;
    const char *root; // NULL to keep the packages without unpacking them
    InstallProgress progress;
} Transfer;

static void show_progress(void *context, uint64_t received) {
    const Transfer *transfer = context;
    InstallProgress now = transfer->progress;
    now.bytes_done += received;
    if (transfer->options->on_progress)
        transfer->options->on_progress(&now);
}

static bool open_mirror(Transfer *transfer, Error *err) {
    const char *address = transfer->options->mirror ? transfer->options->mirror : getenv(MIRROR_VARIABLE);
    if (!address || !*address)
        address = apt_find_mirror(transfer->arena);
    if (!address)
        return interrupt_check(err) &&
               (error_set(err, "no Debian mirror is known: apt is missing or names none") ||
                error_note(err, "name one with --mirror=URL or " MIRROR_VARIABLE
                                ", or give --from=FOLDER with what 'hsacc toolchain export' wrote"));
    transfer->mirror = mirror_open(address, err);
    return transfer->mirror != NULL;
}

static bool suggest_snapshot(const Release *release, Error *err) {
    const char *time = release->snapshot;
    return error_note(
               err,
               "Debian replaces its files in time; its snapshot archive has this one under %.4s-%.2s-%.2s",
               time, time + 4, time + 6) ||
           error_note(err, "give --mirror that archive's address, ending in /archive/debian/%s", time);
}

static bool download(Buffer *content, Transfer *transfer, const DebianPackage *package, Error *err) {
    if (!transfer->mirror && !open_mirror(transfer, err))
        return false;
    Download request = {
        .path = package->path, .size = package->size, .on_data = show_progress, .context = transfer};
    bool ok = mirror_fetch(&request, transfer->mirror, err);
    *content = request.content;
    return ok || (request.is_missing && suggest_snapshot(transfer->release, err));
}

static bool check_content(Bytes content, const DebianPackage *package, Error *err) {
    if (content.size < package->size)
        return error_set(err, "is cut short: %zu of %" PRIu64 " bytes", content.size, package->size);
    Digest digest = hash_bytes(content);
    return text_equal(digest.hex, package->sha256) ||
           (content.size > package->size
                ? error_set(err, "is longer than %" PRIu64 " bytes, so its SHA-256 is not %s", package->size,
                            package->sha256)
                : error_set(err, "has SHA-256 %s, not %s", digest.hex, package->sha256));
}

static bool read_package(Buffer *content, const char *path, Error *err) {
    struct stat status; // a pipe might never end
    return (stat(path, &status) != 0 || S_ISREG(status.st_mode) ||
            error_set(err, "'%s' is not a file", path)) &&
           file_read(content, path, err);
}

static bool get_package(Buffer *content, Transfer *transfer, const DebianPackage *package, Error *err) {
    const char *name = path_name(package->path), *folder = transfer->source_folder;
    const char *refill = arena_printf(
        transfer->arena, "'hsacc toolchain export %s FOLDER --mirror=URL' writes the right packages",
        transfer->release->name);
    if (folder ? !read_package(content, path_join(transfer->arena, folder, name), err)
               : !download(content, transfer, package, err))
        return folder && error_note(err, "%s", refill);
    Error fault;
    return check_content(buffer_bytes(content), package, &fault) ||
           error_set(err, "%s from %s %s", name, folder ? folder : mirror_name(transfer->mirror),
                     fault.message) ||
           error_note(err, "%s", folder ? refill : "try again, or name another mirror with --mirror=URL");
}

static bool store_package(Transfer *transfer, const char *kept, Bytes content, Error *err) {
    if (file_write(kept, content, err) && (!transfer->root || unpack_package(transfer->root, content, err) ||
                                           error_context(err, "%s", path_name(kept))))
        return true;
    return transfer->root &&
           error_note(err, "it needs about 400 MB; HSACC_DATA_DIR names another folder to install in");
}

// An export that was interrupted goes on where it stopped.
static bool is_kept(const char *path, const DebianPackage *package) {
    Buffer content = {0};
    Error ignored;
    bool kept =
        read_package(&content, path, &ignored) && check_content(buffer_bytes(&content), package, &ignored);
    buffer_free(&content);
    return kept;
}

static bool transfer_package(Transfer *transfer, const DebianPackage *package, Error *err) {
    const char *kept = path_join(transfer->arena, transfer->kept_folder, path_name(package->path));
    if (!transfer->root && is_kept(kept, package))
        return true;
    Buffer content = {0};
    bool ok = arena_check(transfer->arena, err) && get_package(&content, transfer, package, err) &&
              store_package(transfer, kept, buffer_bytes(&content), err);
    buffer_free(&content);
    return ok;
}

// Ends with the list that `sha256sum --check` reads.
static bool transfer_all(Transfer *transfer, Error *err) {
    const Release *release = transfer->release;
    InstallProgress *progress = &transfer->progress;
    progress->count = release->package_count;
    for (size_t i = 0; i < release->package_count; i++)
        progress->bytes_total += release->debian_packages[i].size;
    Buffer sums = {0};
    bool ok = folder_create(transfer->kept_folder, err);
    for (; ok && progress->index < release->package_count; progress->index++) {
        const DebianPackage *package = &release->debian_packages[progress->index];
        progress->package = path_name(package->path);
        show_progress(transfer, 0);
        ok = interrupt_check(err) && transfer_package(transfer, package, err);
        progress->bytes_done += package->size;
        buffer_printf(&sums, "%s  %s\n", package->sha256, progress->package);
    }
    ok =
        ok && buffer_check(&sums, err) &&
        file_write(path_join(transfer->arena, transfer->kept_folder, "SHA256SUMS"), buffer_bytes(&sums), err);
    buffer_free(&sums);
    mirror_close(transfer->mirror);
    return ok;
}

static bool is_sound(Arena *arena, const Release *release, const char *prefix) {
    Toolchain toolchain;
    Error ignored;
    return release_find(arena, release) && toolchain_select(&toolchain, arena, prefix, &ignored) &&
           toolchain.loader;
}

bool debian_install(Arena *arena, const Release *release, const char *prefix, const InstallOptions *options,
                    Error *err) {
#ifndef __x86_64__
    return error_set(err, "its packages are for x86-64") ||
           error_note(err, "install your distribution's comgr; 'hsacc toolchain list' shows those found");
#endif
    if (!toolchain_check_place(prefix, err))
        return error_note(err, "HSACC_DATA_DIR names another folder to install in");
    if (is_sound(arena, release, prefix))
        return true;
    // The whole is renamed into place, so no one ever sees a part of it.
    const char *unfinished = arena_printf(arena, "%s/.%s.unfinished",
                                          path_resolve(arena, path_folder(arena, prefix)), release->name);
    Transfer transfer = {.arena = arena,
                         .release = release,
                         .options = options,
                         .source_folder = options->folder,
                         .kept_folder = path_join(arena, unfinished, KEPT_PACKAGES),
                         .root = unfinished};
    if (!arena_check(arena, err))
        return false;
    folder_remove(unfinished);
    bool ok = transfer_all(&transfer, err) && install_mark_finished(arena, unfinished, err);
    if (ok)
        folder_remove(prefix);
    ok = ok && (rename(unfinished, prefix) == 0 || error_system(err, errno, "cannot create '%s'", prefix));
    folder_remove(unfinished);
    return ok;
}

bool release_export(const Release *release, const char *folder, const InstallOptions *options, Error *err) {
    if (!release->debian_packages)
        return error_usage(err, "%s comes from conda-forge, and cannot be exported", release->name) ||
               error_note(err, "%s can", release_at(0)->name);
    Arena arena = {0};
    Transfer transfer = {.arena = &arena,
                         .release = release,
                         .options = options,
                         .source_folder = options->folder,
                         .kept_folder = folder};
    const char *prefix = options->folder || options->mirror ? NULL : release_find(&arena, release);
    if (prefix && folder_exists(path_join(&arena, prefix, KEPT_PACKAGES)))
        transfer.source_folder = path_join(&arena, prefix, KEPT_PACKAGES);
    bool ok = transfer_all(&transfer, err);
    arena_free(&arena);
    return ok || error_context(err, "cannot export %s", release->name);
}
