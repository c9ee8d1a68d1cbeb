#include "base/os/path.h"

#include "base/text.h"

#include <glob.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

enum { MOST_LINKS = 40 }; // as in Linux; ends a loop of links

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_suffix(const char *path) {
    const char *name = path_name(path);
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? dot : name + strlen(name);
}

const char *path_without_suffix(Arena *arena, const char *path) {
    return arena_text_n(arena, path, (size_t)(path_suffix(path) - path));
}

const char *path_folder(Arena *arena, const char *path) {
    size_t length = (size_t)(path_name(path) - path);
    while (length > 1 && path[length - 1] == '/')
        length--;
    return length > 0 ? arena_text_n(arena, path, length) : ".";
}

const char *path_join(Arena *arena, const char *folder, const char *name) {
    if (name[0] == '/' || folder[0] == '\0')
        return arena_text(arena, name);
    return arena_printf(arena, "%s%s%s", folder, text_ends_with(folder, "/") ? "" : "/", name);
}

static const char *resolve(Arena *arena, const char *path, unsigned *links_left);

// realpath gives up on a link whose target does not exist yet.
static const char *follow_link(Arena *arena, const char *folder, const char *name, unsigned *links_left) {
    const char *path = path_join(arena, folder, name);
    char *target = arena_alloc(arena, PATH_MAX, 1);
    if (*links_left == 0 || !target || readlink(path, target, PATH_MAX - 1) <= 0)
        return path;
    --*links_left;
    return resolve(arena, path_join(arena, folder, target), links_left);
}

static const char *resolve(Arena *arena, const char *path, unsigned *links_left) {
    char resolved[PATH_MAX];
    if (realpath(path, resolved))
        return arena_text(arena, resolved);
    if (strlen(path) >= PATH_MAX || text_equal(path, ".") || text_equal(path, "/"))
        return arena_text(arena, path);
    const char *folder = resolve(arena, path_folder(arena, path), links_left);
    const char *name = path_name(path);
    if (text_equal(name, ".."))
        return path_folder(arena, folder);
    return name[0] == '\0' || text_equal(name, ".") ? folder : follow_link(arena, folder, name, links_left);
}

const char *path_resolve(Arena *arena, const char *path) {
    unsigned links_left = MOST_LINKS;
    return resolve(arena, path, &links_left);
}

const char *path_find(Arena *arena, const char *folder, const char *pattern) {
    Buffer escaped = {0};
    for (; *folder; folder++) {
        if (strchr("\\*?[]{},", *folder))
            buffer_add_char(&escaped, '\\');
        buffer_add_char(&escaped, *folder);
    }
    arena->failed |= escaped.failed;
    glob_t matches;
    const char *found =
        glob(path_join(arena, buffer_text(&escaped), pattern), GLOB_BRACE, NULL, &matches) == 0
            ? arena_text(arena, matches.gl_pathv[0])
            : NULL;
    globfree(&matches);
    buffer_free(&escaped);
    return found;
}

bool path_is_inside(const char *path, const char *folder) {
    size_t length = folder ? strlen(folder) : 0;
    return folder && strncmp(path, folder, length) == 0 && path[length] == '/';
}
