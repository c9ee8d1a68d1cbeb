#include "harness/description/find.h"

#include "base/os/file.h"
#include "base/os/file_map.h"
#include "base/os/interrupt.h"
#include "base/os/path.h"
#include "base/text.h"
#include "harness/description/description.h"
#include "options/language.h"

#include <sys/stat.h>

bool find_tests_in_file(StrList *paths, const char *path, Error *err) {
    FileMap map;
    if (!file_map_open(&map, path, err))
        return false;
    if (description_is_present(path, map.bytes))
        strlist_add(paths, path);
    file_map_close(&map);
    return strlist_check(paths, err);
}

static bool may_hold_tests(const char *path) {
    return text_ends_with(path, ".program_test") || language_is_source(language_by_suffix(path));
}

// Hidden names are passed over, and so are links to folders, which could form a loop.
static bool search_folder(StrList *paths, const char *folder, Error *err) {
    StrList names = {0};
    Arena arena = {0};
    folder_list(&names, folder);
    bool ok = interrupt_check(err) && strlist_check(&names, err);
    for (size_t i = 0; ok && i < names.count; i++) {
        const char *path = path_join(&arena, folder, names.items[i]);
        struct stat status;
        if (names.items[i][0] == '.' || lstat(path, &status) != 0)
            continue;
        if (S_ISDIR(status.st_mode))
            ok = search_folder(paths, path, err);
        else if (may_hold_tests(path) && stat(path, &status) == 0 && S_ISREG(status.st_mode))
            ok = find_tests_in_file(paths, path, err);
    }
    ok = ok && arena_check(&arena, err);
    arena_free(&arena);
    strlist_free(&names);
    return ok;
}

bool find_tests(StrList *paths, const char *file_or_folder, Error *err) {
    size_t before = paths->count;
    if (!(folder_exists(file_or_folder) ? search_folder : find_tests_in_file)(paths, file_or_folder, err))
        return false;
    return paths->count > before || error_set(err, "no tests found in '%s'", file_or_folder) ||
           error_note(err, "tests stand in a source's /*! [config] ... [test] ... !*/ comment, or in a "
                           ".program_test file");
}
