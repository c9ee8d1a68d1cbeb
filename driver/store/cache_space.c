// The length of the file "tally" counts the blocks in use, so that a process adds to it with one append and
// no lock. It is only an estimate, which says when to look at the files themselves.

#include "store/cache_space.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "base/os/user_folder.h"
#include "base/text.h"
#include "base/vector.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BLOCK = 4096 };

typedef struct {
    const char *path;
    uint64_t blocks;
    struct timespec used;
} Stored;

typedef struct {
    Arena arena;
    VECTOR(Stored) files;
    uint64_t blocks;
} Survey;

bool cache_space_limit(uint64_t *limit, Error *err) {
    static const char units[] = "KMGT";
    const char *text = getenv("HSACC_CACHE_SIZE");
    if (!text || !*text)
        text = "2G";
    char *rest;
    *limit = strtoull(text, &rest, 10);
    const char *unit = *rest ? strchr(units, *rest) : NULL;
    unsigned shift = unit ? 10 * (unsigned)(unit - units + 1) : 0;
    if (!is_digit(*text) || rest[unit != NULL] || *limit > (uint64_t)INT64_MAX >> shift)
        return error_usage(err, "HSACC_CACHE_SIZE is '%s', which is no size", text) ||
               error_note(err, "give a whole number of bytes, or one with K, M, G or T, as in 500M");
    *limit <<= shift;
    return true;
}

static uint64_t blocks_for(uint64_t size) {
    return align_up(size, BLOCK) / BLOCK;
}

// An empty file is passed over: it takes no room, and the precompiled headers of earlier releases need one.
static void survey_folder(Survey *survey, const char *folder) {
    StrList names = {0};
    folder_list(&names, folder);
    for (size_t i = 0; i < names.count; i++) {
        const char *path = path_join(&survey->arena, folder, names.items[i]);
        struct stat status;
        if (lstat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0)
            continue;
        Stored file = {path, blocks_for((uint64_t)status.st_size), status.st_mtim};
        survey->arena.failed |= !VECTOR_PUSH(&survey->files, file);
        survey->blocks += file.blocks;
    }
    strlist_free(&names);
}

// Only folders with names that hsacc gives, as HSACC_CACHE_DIR may hold the user's own files too.
static void survey_cache(Survey *survey, const char *cache) {
    static const struct {
        const char *above;
        size_t digits;
        const char *below;
    } places[] = {{CACHE_RESULTS, 2, "."}, {"toolchains", 24, "headers"}};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const char *above = path_join(&survey->arena, cache, places[i].above);
        StrList names = {0};
        folder_list(&names, above);
        for (size_t j = 0; j < names.count; j++)
            if (strspn(names.items[j], "0123456789abcdef") == places[i].digits)
                survey_folder(
                    survey, arena_printf(&survey->arena, "%s/%s/%s", above, names.items[j], places[i].below));
        strlist_free(&names);
    }
}

static void survey_free(Survey *survey) {
    VECTOR_FREE(&survey->files);
    arena_free(&survey->arena);
}

static int compare_oldest_first(const void *left, const void *right) {
    struct timespec a = ((const Stored *)left)->used, b = ((const Stored *)right)->used;
    return a.tv_sec != b.tv_sec ? (a.tv_sec > b.tv_sec) - (a.tv_sec < b.tv_sec)
                                : (a.tv_nsec > b.tv_nsec) - (a.tv_nsec < b.tv_nsec);
}

// Frees a fifth of the room, so that the next survey is far off. Returns the blocks that are left.
static uint64_t trim(const char *cache, uint64_t most_blocks) {
    Survey survey = {0};
    survey_cache(&survey, cache);
    if (survey.files.count > 0)
        qsort(survey.files.items, survey.files.count, sizeof(Stored), compare_oldest_first);
    for (size_t i = 0; i < survey.files.count && survey.blocks > most_blocks - most_blocks / 5; i++) {
        unlink(survey.files.items[i].path);
        survey.blocks -= survey.files.items[i].blocks;
    }
    survey_free(&survey);
    return survey.blocks;
}

static uint64_t length_of(int fd) {
    struct stat status;
    return fstat(fd, &status) == 0 ? (uint64_t)status.st_size : 0;
}

static void add_to_tally(int tally, const char *cache, uint64_t blocks, uint64_t most_blocks) {
    Buffer marks = {0};
    Error ignored;
    buffer_add_zeros(&marks, blocks);
    bool added = file_write_fd(tally, buffer_bytes(&marks), "", &ignored);
    buffer_free(&marks);
    uint64_t before = length_of(tally);
    bool was_lost = before <= blocks;
    // The lock only saves work, so a file system without locks does no harm.
    if ((added && !was_lost && before <= most_blocks) ||
        (flock(tally, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK))
        return;
    uint64_t left = trim(cache, most_blocks);
    uint64_t after = length_of(tally);
    (void)!ftruncate(tally, (off_t)(left + (after > before ? after - before : 0)));
}

void cache_space_add(uint64_t size) {
    Arena arena = {0};
    Error ignored;
    uint64_t limit;
    const char *cache = user_cache_folder(&arena);
    if (cache && cache_space_limit(&limit, &ignored)) {
        int tally = open(path_join(&arena, cache, "tally"), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
        if (tally >= 0) {
            add_to_tally(tally, cache, blocks_for(size), limit / BLOCK);
            close(tally);
        }
    }
    arena_free(&arena);
}

void cache_space_mark_used(const char *path) {
    utimensat(AT_FDCWD, path, NULL, 0);
}

bool cache_space_measure(CacheUsage *usage, const char *folder, Error *err) {
    Survey survey = {0};
    survey_cache(&survey, folder);
    *usage = (CacheUsage){.bytes = survey.blocks * BLOCK};
    for (size_t i = 0; i < survey.files.count; i++) {
        usage->results += text_ends_with(survey.files.items[i].path, ".result");
        usage->pieces += text_ends_with(survey.files.items[i].path, CACHE_PIECE_SUFFIX);
        usage->headers += text_ends_with(survey.files.items[i].path, ".pch");
    }
    bool ok = arena_check(&survey.arena, err);
    survey_free(&survey);
    return ok;
}

bool cache_space_clear(const char *folder, Error *err) {
    Survey survey = {0};
    survey_cache(&survey, folder);
    bool ok = arena_check(&survey.arena, err);
    for (size_t i = 0; ok && i < survey.files.count; i++)
        ok = unlink(survey.files.items[i].path) == 0 || errno == ENOENT ||
             error_system(err, errno, "cannot remove '%s'", survey.files.items[i].path);
    unlink(path_join(&survey.arena, folder, "tally"));
    survey_free(&survey);
    return ok;
}
