#include "fuzz.h"

#include "base/os/file.h"
#include "base/os/path.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static Arena arena;
static const char *private_folder;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_one((Bytes){data, size});
    return 0;
}

void fuzz_fail(const char *file, int line, const char *property) {
    (void)fprintf(stderr, "%s:%d: does not hold: %s\n", file, line, property);
    abort();
}

void fuzz_choose(FuzzPart *const *parts, size_t count, Bytes input) {
    Bytes choice;
    if (bytes_take(&choice, &input, 1))
        parts[(uint8_t)(choice.data[0] - '0') % count](input);
}

char *fuzz_text(Bytes input) {
    char *text = strndup(input.size ? (const char *)input.data : "", input.size);
    REQUIRE(text);
    return text;
}

void fuzz_touch(Bytes bytes) {
    Buffer copy = {0};
    buffer_add_bytes(&copy, bytes);
    buffer_free(&copy);
}

static void remove_private_folder(void) {
    folder_remove(private_folder);
}

void fuzz_write(const char *name, Bytes content) {
    Error err;
    if (!private_folder) {
        private_folder = folder_create_temporary(&arena, folder_for_temporaries(&arena), &err);
        REQUIRE(private_folder && chdir(private_folder) == 0 && atexit(remove_private_folder) == 0);
    }
    Arena names = {0};
    REQUIRE(folder_create(path_folder(&names, name), &err));
    arena_free(&names);
    // A new file, since replacing one makes some file systems wait for the disk.
    unlink(name);
    REQUIRE(file_write(name, content, &err));
}

void fuzz_write_confined(const char *name, Bytes text) {
    Buffer confined = {0};
    for (size_t i = 0; i < text.size; i++) {
        bool is_comment =
            (i > 0 && text.data[i - 1] == '*') || (i + 1 < text.size && text.data[i + 1] == '*');
        buffer_add_char(&confined, (char)(text.data[i] == '/' && !is_comment ? '_' : text.data[i]));
    }
    fuzz_write(name, buffer_bytes(&confined));
    buffer_free(&confined);
}
