#include "compile/hip/standard_headers.h"

#include "base/hash.h"
#include "base/os/file.h"
#include "base/os/path.h"
#include "base/text.h"

static const struct {
    const char *name, *text;
} headers[] = {
#include "standard_headers.def"
};

bool standard_headers_have(const char *name) {
    for (size_t i = 0; i < COUNT_OF(headers); i++)
        if (text_equal(headers[i].name, name))
            return true;
    return false;
}

// Named after the texts, since several releases of hsacc may share a cache folder.
const char *standard_headers_folder(Arena *arena, const CompilerInfo *info) {
    Hasher hasher = hasher_start();
    for (size_t i = 0; i < COUNT_OF(headers); i++)
        hasher_add_text(&hasher, headers[i].name, headers[i].text);
    return arena_printf(arena, "%s/standard-%.16s", info->prepared, hasher_finish(&hasher).hex);
}

bool standard_headers_prepare(const CompilerInfo *info, Error *err) {
    Arena arena = {0};
    const char *folder = standard_headers_folder(&arena, info);
    const char *cxx_folder = path_join(&arena, folder, STANDARD_CXX_FOLDER);
    bool ok = arena_check(&arena, err) && folder_create(cxx_folder, err);
    for (size_t i = 0; ok && i < COUNT_OF(headers); i++) {
        const char *path =
            path_join(&arena, *path_suffix(headers[i].name) ? folder : cxx_folder, headers[i].name);
        Buffer present = {0};
        if (!file_read(&present, path, err) ||
            !bytes_equal(buffer_bytes(&present), bytes_of_text(headers[i].text)))
            ok = file_write(path, bytes_of_text(headers[i].text), err);
        buffer_free(&present);
    }
    arena_free(&arena);
    return ok;
}
