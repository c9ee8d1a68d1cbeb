#include "compile/split/piece_cache.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/os/file.h"
#include "base/os/path.h"
#include "store/cache_space.h"
#include "store/sealed.h"

enum { PART_KEY, PART_LOG, PART_OBJECT, PART_COUNT };

static const char *path_for(Arena *arena, const char *cache, const Digest *key) {
    return arena_printf(arena, "%s/" CACHE_RESULTS "/%.2s/%.38s" CACHE_PIECE_SUFFIX, cache, key->hex,
                        key->hex + 2);
}

bool piece_cache_fetch(Buffer *object, Buffer *log, const char *cache, const Digest *key) {
    Arena arena = {0};
    Buffer storage = {0};
    Bytes parts[PART_COUNT];
    const char *path = path_for(&arena, cache, key);
    bool found = sealed_read(parts, PART_COUNT, &storage, path) &&
                 bytes_equal(parts[PART_KEY], bytes_of_text(key->hex));
    if (found) {
        buffer_add_bytes(log, parts[PART_LOG]);
        buffer_add_bytes(object, parts[PART_OBJECT]);
        cache_space_mark_used(path);
    }
    buffer_free(&storage);
    arena_free(&arena);
    return found;
}

void piece_cache_store(const char *cache, const Digest *key, Bytes object, Bytes log) {
    Arena arena = {0};
    Error ignored;
    const char *path = path_for(&arena, cache, key);
    const Bytes parts[PART_COUNT] = {bytes_of_text(key->hex), log, object};
    if (folder_create(path_folder(&arena, path), &ignored) && sealed_write(path, parts, PART_COUNT, &ignored))
        cache_space_add(2 * sizeof(Digest) + log.size + object.size);
    arena_free(&arena);
}

// Each key locks one byte of a file that stays empty.
bool piece_cache_claim(int *claim, const char *cache, const Digest *key) {
    Arena arena = {0};
    struct flock range = {
        .l_type = F_WRLCK, .l_start = strtol(arena_text_n(&arena, key->hex, 15), NULL, 16), .l_len = 1};
    *claim = open(path_join(&arena, cache, "claims"), O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    arena_free(&arena);
    if (*claim < 0 || fcntl(*claim, F_OFD_SETLK, &range) == 0)
        return true;
    bool is_taken = errno == EAGAIN || errno == EACCES;
    close(*claim);
    *claim = -1;
    return !is_taken;
}
