// Runs a fuzz target without libFuzzer: on each seed, and then on mutants that are the same in every run.
#include "base/os/file.h"
#include "base/os/path.h"
#include "base/random.h"
#include "base/text.h"
#include "fuzz.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { MOST_CHANGES = 4, LONGEST_RUN = 32 };

static uint64_t random_state;
static Bytes current;
static const char *finding_path;

static size_t below(size_t bound) {
    return bound ? random_next(&random_state) % bound : 0;
}

static void replace(Buffer *input, size_t at, size_t removed, Bytes added) {
    size_t end = removed < input->size - at ? at + removed : input->size;
    Buffer changed = {0};
    buffer_add(&changed, buffer_text(input), at);
    buffer_add_bytes(&changed, added);
    buffer_add(&changed, buffer_text(input) + end, input->size - end);
    buffer_free(input);
    *input = changed;
}

static void change(Buffer *input, Bytes other) {
    static const uint64_t edges[] = {0,          1,         0x7f,           0x80,      INT32_MAX,
                                     UINT32_MAX, INT64_MAX, UINT64_MAX - 7, UINT64_MAX};
    size_t at = below(input->size);
    size_t width = (size_t)1 << below(4);
    uint8_t flipped = (uint8_t)(buffer_text(input)[at] ^ 1 << below(8));
    size_t from = below(other.size);
    Bytes run = {other.data + from, below(other.size - from) % LONGEST_RUN};
    switch (below(8)) {
    case 0: replace(input, at, 0, run); break;
    case 1: replace(input, at, run.size, run); break;
    case 2: replace(input, at, below(2) ? width : input->size, (Bytes){0}); break;
    case 3:
    case 4:
        replace(input, at - at % width, width,
                (Bytes){(const uint8_t *)&edges[below(COUNT_OF(edges))], width});
        break;
    default: replace(input, at, 1, (Bytes){&flipped, 1});
    }
}

static void keep_finding(int signal_number) {
    int fd = open(finding_path, O_WRONLY | O_CREAT | O_TRUNC, 0666);
    (void)!write(fd, current.data, current.size);
    (void)raise(signal_number);
}

// On a copy with no room after it.
static void run_one(Bytes input) {
    uint8_t *copy = malloc(input.size ? input.size : 1);
    REQUIRE(copy);
    if (input.size > 0)
        memcpy(copy, input.data, input.size);
    current = input;
    LLVMFuzzerTestOneInput(copy, input.size);
    free(copy);
}

static void run_mutants(const Buffer *seeds, size_t seed_count, uint64_t count) {
    REQUIRE(seed_count > 0);
    for (size_t i = 0; i < seed_count; i++)
        run_one(buffer_bytes(&seeds[i]));
    for (uint64_t i = 0; i < count; i++) {
        Buffer mutant = {0};
        buffer_add_bytes(&mutant, buffer_bytes(&seeds[i % seed_count]));
        for (size_t changes = 1 + below(MOST_CHANGES); changes > 0; changes--)
            change(&mutant, buffer_bytes(&seeds[below(seed_count)]));
        run_one(buffer_bytes(&mutant));
        buffer_free(&mutant);
    }
}

int main(int argc, char **argv) {
    uint64_t count;
    if (argc != 3 || !text_to_unsigned(&count, argv[2], UINT64_MAX)) {
        (void)fprintf(stderr, "usage: %s SEED_FOLDER MUTANTS\n", argv[0]);
        return 2;
    }
    Arena arena = {0};
    StrList names = {0};
    Error err;
    folder_list(&names, argv[1]);
    Buffer *seeds = arena_alloc(&arena, names.count, sizeof *seeds);
    REQUIRE(seeds);
    for (size_t i = 0; i < names.count; i++)
        REQUIRE(file_read(&seeds[i], path_join(&arena, argv[1], names.items[i]), &err));

    finding_path = arena_printf(&arena, "%s.finding", path_resolve(&arena, argv[1]));
    const struct sigaction action = {.sa_handler = keep_finding, .sa_flags = (int)SA_RESETHAND};
    sigaction(SIGABRT, &action, NULL);
    sigaction(SIGSEGV, &action, NULL);
    (void)fprintf(stderr, "%zu seeds and %s mutants; one that crashes is kept as %s\n", names.count, argv[2],
                  finding_path);
    run_mutants(seeds, names.count, count);

    for (size_t i = 0; i < names.count; i++)
        buffer_free(&seeds[i]);
    strlist_free(&names);
    arena_free(&arena);
    return 0;
}
