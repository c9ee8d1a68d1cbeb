#include "toolchain/find/conda_prefix.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "base/text.h"

enum { PLACEHOLDER_LENGTH = 255 };

static const uint8_t *find(const uint8_t *from, const uint8_t *end, const char *text) {
    return from < end ? memmem(from, (size_t)(end - from), text, strlen(text)) : NULL;
}

// The installer may have been given the prefix by way of a link. comgr shows how it was spelled, in the
// path of clang's headers.
static const char *written_prefix(Arena *arena, Bytes library, const char *prefix) {
    const uint8_t *end = library.data + library.size;
    for (const uint8_t *tail = library.data; (tail = find(tail, end, "/lib/clang/")); tail++) {
        for (const uint8_t *at = tail; at > library.data && at[-1] && tail - at < PLACEHOLDER_LENGTH;) {
            if (*--at != '/')
                continue;
            const char *spelling = arena_text_n(arena, at, (size_t)(tail - at));
            if ((at == library.data || at[-1] < ' ') && text_equal(path_resolve(arena, spelling), prefix))
                return spelling;
        }
    }
    return prefix;
}

// The length of the padding that follows a string, or 0 when the string was not rewritten.
static size_t padding_after(const uint8_t *string, const uint8_t *string_end, const uint8_t *end,
                            const char *prefix) {
    size_t padding = 0;
    for (const uint8_t *at = string; (at = find(at, string_end, prefix)); at += strlen(prefix))
        padding += PLACEHOLDER_LENGTH - strlen(prefix);
    if (padding > (size_t)(end - string_end))
        return 0;
    for (size_t i = 0; i < padding; i++)
        if (string_end[i] != 0)
            return 0;
    return padding;
}

static void add_piece(Hasher *hasher, const uint8_t *from, const uint8_t *to) {
    hasher_add(hasher, "piece", (Bytes){from, (size_t)(to - from)});
}

// Hashes what lies between the prefixes and paddings.
static void add_pieces(Hasher *hasher, Bytes library, const char *prefix) {
    const uint8_t *end = library.data + library.size;
    const uint8_t *done = library.data;
    for (const uint8_t *at = done; (at = find(at, end, prefix));) {
        const uint8_t *string_end = at + strnlen((const char *)at, (size_t)(end - at));
        size_t padding = padding_after(at, string_end, end, prefix);
        if (padding > 0) {
            for (; (at = find(at, string_end, prefix)); done = at += strlen(prefix))
                add_piece(hasher, done, at);
            add_piece(hasher, done, string_end);
            done = string_end + padding;
        }
        at = string_end + padding;
    }
    add_piece(hasher, done, end);
}

Digest conda_neutral_digest(Bytes library, const char *prefix) {
    Arena arena = {0};
    Hasher hasher = hasher_start();
    bool in_conda = library.size > 0 && folder_exists(path_join(&arena, prefix, "conda-meta"));
    const char *written = in_conda ? written_prefix(&arena, library, prefix) : "";
    if (*written && strlen(written) < PLACEHOLDER_LENGTH)
        add_pieces(&hasher, library, written);
    else
        hasher_add(&hasher, "piece", library);
    arena_free(&arena);
    return hasher_finish(&hasher);
}
