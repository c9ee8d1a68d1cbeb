#include "sandbox/tree.h"

#include "base/os/file.h"

#include <errno.h>
#include <unistd.h>

void tree_add_folder(Tree *tree, const char *folder) {
    const char *path = arena_printf(&tree->arena, "%s%s", tree->root, folder);
    tree->ok = tree->ok && arena_check(&tree->arena, tree->err) && folder_create(path, tree->err);
}

static const char *make_room(Tree *tree, const char *folder, const char *name) {
    const char *path = arena_printf(&tree->arena, "%s%s/%s", tree->root, folder, name);
    tree_add_folder(tree, folder);
    return path;
}

void tree_add_file(Tree *tree, const char *folder, const char *name, const char *format, ...) {
    const char *path = make_room(tree, folder, name);
    Buffer text = {0};
    va_list values;
    va_start(values, format);
    buffer_vprintf(&text, format, values);
    va_end(values);
    tree->ok = tree->ok && buffer_check(&text, tree->err) && file_write(path, buffer_bytes(&text), tree->err);
    buffer_free(&text);
}

void tree_add_link(Tree *tree, const char *folder, const char *name, const char *target) {
    const char *path = make_room(tree, folder, name);
    tree->ok = tree->ok &&
               (symlink(target, path) == 0 || error_system(tree->err, errno, "cannot create '%s'", path));
}
