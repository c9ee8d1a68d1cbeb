#include "base/os/user_folder.h"

#include "base/os/path.h"

#include <stdlib.h>

typedef struct {
    const char *variable;
    const char *below;
} Place;

static const char *first_place(Arena *arena, const Place *places, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const char *folder = getenv(places[i].variable);
        if (folder && *folder)
            return path_resolve(arena, path_join(arena, folder, places[i].below));
    }
    return NULL;
}

const char *user_cache_folder(Arena *arena) {
    static const Place places[] = {
        {"HSACC_CACHE_DIR", "."}, {"XDG_CACHE_HOME", "hsacc"}, {"HOME", ".cache/hsacc"}};
    return first_place(arena, places, COUNT_OF(places));
}

const char *user_data_folder(Arena *arena) {
    static const Place places[] = {
        {"HSACC_DATA_DIR", "."}, {"XDG_DATA_HOME", "hsacc"}, {"HOME", ".local/share/hsacc"}};
    return first_place(arena, places, COUNT_OF(places));
}
