#include "install/unpack.h"

#include "base/os/interrupt.h"
#include "base/os/path.h"
#include "base/text.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <fnmatch.h>

// The first pattern that matches decides. What matches none is kept.
static const struct {
    const char *pattern;
    bool keep;
} selection[] = {
    {"usr/include/x86_64-linux-gnu/*", true},
    {"usr/include/*-linux-gnu*", false}, // other machines' kernel headers
    {"usr/include/clang*", false},       // a second name for clang's own
    {"usr/lib/*/gconv*", false},
    {"*.a", false},
    // For linking host programs. Some lead to run times, which the toolchain does not hold.
    {"*.so", false},
    {"*/cmake*", false},
    {"*/pkgconfig*", false},
};

static bool is_wanted(const char *name) {
    for (size_t i = 0; i < COUNT_OF(selection); i++)
        if (fnmatch(selection[i].pattern, name, 0) == 0)
            return selection[i].keep;
    return true;
}

// By spelling; libarchive refuses to write through a link. A ".." after a name could climb out of one.
static bool stays_inside(const char *path, unsigned depth) {
    bool has_name = false;
    for (const char *at = path; *at; at += strcspn(at, "/"), at += strspn(at, "/")) {
        size_t length = strcspn(at, "/");
        bool is_dots = length <= 2 && strspn(at, ".") == length;
        if (is_dots && length == 2 && (has_name || depth-- == 0))
            return false;
        has_name |= !is_dots;
    }
    return *path != '/';
}

static unsigned folders_above(const char *name) {
    unsigned count = 0;
    for (const char *at = name; (at = strchr(at, '/')); at++)
        count += at[1] && at[-1] != '/' && !(at[-1] == '.' && (at - 1 == name || at[-2] == '/'));
    return count;
}

static bool check_entry(struct archive_entry *entry, const char *name, Error *err) {
    const char *hard_link = archive_entry_hardlink(entry), *link = archive_entry_symlink(entry);
    if (!stays_inside(name, 0) || (hard_link && !stays_inside(hard_link, 0)) ||
        (link && !stays_inside(link, folders_above(name))))
        return error_set(err, "its entry '%s' leads outside the toolchain's folder", name);
    mode_t type = archive_entry_filetype(entry);
    return hard_link || type == AE_IFREG || type == AE_IFDIR || type == AE_IFLNK ||
           error_set(err, "its entry '%s' is not a file, a folder or a link", name);
}

static bool report(struct archive *archive, const char *doing, Error *err) {
    int reason = archive_errno(archive);
    if (reason == ENOSPC || reason == EDQUOT || reason == EFBIG)
        return error_system(err, reason, "%s", doing);
    const char *text = archive_error_string(archive);
    return error_set(err, "%s: %s", doing, text ? text : "it is damaged");
}

static bool unpack_entry(struct archive *files, struct archive *disk, struct archive_entry *entry,
                         const char *root, Error *err) {
    Arena arena = {0};
    const char *name = archive_entry_pathname(entry);
    name = arena_text(&arena, !name ? "/" : text_starts_with(name, "./") ? name + 2 : name);
    bool ok = check_entry(entry, name, err);
    if (ok && *name && is_wanted(name)) {
        archive_entry_copy_pathname(entry, path_join(&arena, root, name));
        if (archive_entry_hardlink(entry))
            archive_entry_copy_hardlink(entry, path_join(&arena, root, archive_entry_hardlink(entry)));
        const char *doing = arena_printf(&arena, "cannot write '%s'", name);
        ok = arena_check(&arena, err) &&
             (archive_read_extract2(files, entry, disk) == ARCHIVE_OK || report(files, doing, err));
    }
    arena_free(&arena);
    return ok;
}

static bool unpack_files(struct archive *files, const char *root, Error *err) {
    struct archive *disk = archive_write_disk_new();
    if (!disk)
        return error_no_memory(err);
    archive_write_disk_set_options(disk, ARCHIVE_EXTRACT_SECURE_SYMLINKS | ARCHIVE_EXTRACT_SECURE_NODOTDOT);
    bool ok = true;
    int result = ARCHIVE_EOF;
    for (struct archive_entry *entry; ok && (result = archive_read_next_header(files, &entry)) == ARCHIVE_OK;)
        ok = interrupt_check(err) && unpack_entry(files, disk, entry, root, err);
    ok = ok && (result == ARCHIVE_EOF || report(files, "cannot read its files", err)) &&
         (archive_write_close(disk) == ARCHIVE_OK || report(disk, "cannot finish its files", err));
    archive_write_free(disk);
    return ok;
}

static la_ssize_t read_member(struct archive *files, void *members, const void **data) {
    (void)files;
    size_t size = 0;
    la_int64_t offset;
    int result = archive_read_data_block(members, data, &size, &offset);
    return result == ARCHIVE_OK ? (la_ssize_t)size : result == ARCHIVE_EOF ? 0 : -1;
}

static bool find_data_member(struct archive *members, Bytes package, Error *err) {
    archive_read_support_format_ar(members);
    if (archive_read_open_memory(members, package.data, package.size) == ARCHIVE_OK)
        for (struct archive_entry *entry; archive_read_next_header(members, &entry) == ARCHIVE_OK;)
            if (archive_entry_pathname(entry) && text_starts_with(archive_entry_pathname(entry), "data.tar"))
                return true;
    return error_set(err, "it is not a Debian package");
}

bool unpack_package(const char *root, Bytes package, Error *err) {
    struct archive *members = archive_read_new(), *files = archive_read_new();
    bool ok = ((members && files) || error_no_memory(err)) && find_data_member(members, package, err);
    if (ok) {
        archive_read_support_filter_all(files);
        archive_read_support_format_tar(files);
        ok = archive_read_open(files, members, NULL, read_member, NULL) == ARCHIVE_OK
                 ? unpack_files(files, root, err)
                 : report(files, "cannot read its files", err);
    }
    archive_read_free(files);
    archive_read_free(members);
    return ok;
}
