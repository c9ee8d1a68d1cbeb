#include "container_samples.h"

#include <stdio.h>

#include "format/container/container_limits.h"

enum { DAMAGE_ROUNDS = 1500 };

TEST(lying_bundle_headers_are_refused_with_offset_and_cause) {
    Bytes bundle = bundle_of(GFX1030_ID, gfx1030);
    assert_contains(refusal(patched(bundle, 24, UINT64_MAX, 8)),
                    "offset 0x18: it claims 18446744073709551615 entries, and the limit is");
    assert_contains(refusal(patched(bundle, 32, UINT64_MAX, 8)), "offset 0x20: entry 0 needs");
    assert_contains(refusal(patched(bundle, 32, 0, 8)), "entry 0 starts inside the table");
    assert_contains(refusal(patched(bundle, 48, 1 << 30, 8)), "has a name of 1073741824 bytes");
    assert_contains(refusal(joined(bundle, 3, bytes_of_text("junk"))), "neither a bundle nor padding");
    Bytes cut = bundle_of("hip-\033[2J", (Bytes){gfx1030.data, 40});
    assert_contains(refusal(host_object("host.o", ".hip_fatbin", joined(bundle, 0x4000 - bundle.size, cut))),
                    ".hip_fatbin+0x4000: hip-?[2J: damaged ELF file at offset 0x0");
}

TEST(lying_compressed_headers_are_refused_with_offset_and_cause) {
    for (int method = ZLIB; method <= ZSTD; method++) {
        Bytes packed = compressed(bundle_of(GFX1030_ID, gfx1030), 3, method);
        assert_contains(refusal(patched(packed, 4, 9, 2)), "unknown version 9");
        assert_contains(refusal(patched(packed, 6, 2, 2)), "offset 0x6: method 2");
        assert_contains(refusal(patched(packed, 8, 0, 8)), "offset 0x8: its size of 0 bytes");
        assert_contains(refusal(patched(packed, 8, packed.size - 9, 8)), "corrupt or cut short");
        assert_contains(refusal(patched(packed, 16, LIMIT_DECOMPRESSED_SIZE + 1, 8)), "the limit is 16 GiB");
        assert_contains(refusal(patched(packed, 16, LIMIT_DECOMPRESSED_SIZE, 8)),
                        "offset 0x10: the stream holds fewer");
        assert_contains(refusal(patched(packed, 16, 100, 8)), "holds more than the 100 bytes");
        assert_contains(refusal(patched(packed, 24, 1, 8)), "offset 0x18: the content does not match");
    }
}

TEST(nesting_has_a_limit) {
    Bytes plain = gfx1030, packed = bundle_of(GFX1030_ID, gfx1030);
    for (int depth = 0; depth < LIMIT_NESTING; depth++) {
        plain = bundle_of("inner", plain);
        assert_contains(found(plain), "] gfx1030");
        packed = compressed(packed, 2, ZSTD);
    }
    assert_contains(refusal(bundle_of("inner", plain)), "nested deeper than the limit");
    assert_contains(refusal(packed), "nested deeper than the limit");
}

// Walks a copy of exactly the file's size, so that a sanitizer sees any read past its end.
static bool walk_copy(Bytes file) {
    uint8_t *copy = malloc(file.size ? file.size : 1);
    assert_non_null(copy);
    memcpy(copy, file.data, file.size);
    Buffer out = {0};
    err.message[0] = '\0';
    bool ok = container_walk((Bytes){copy, file.size}, describe_group, &out, &err);
    assert_true(ok ? out.size > 0 : err.message[0] != '\0');
    buffer_free(&out);
    free(copy);
    return ok;
}

// Each ends with a byte that it needs, so every shorter form is damaged.
static Bytes samples[8];

static int make_damage_samples(void **state) {
    if (make_samples(state) != 0)
        return -1;
    Bytes bundle = samples[0] = bundled_by(22, "/dev/null", "");
    samples[1] = bundled_by(22, "/dev/null", "-compress");
    samples[2] = compressed(bundle, 1, ZLIB);
    samples[3] = compressed(bundle, 1, ZSTD);
    samples[4] = packaged_by(22);
    samples[4].size = load_u64(samples[4].data + 8);
    samples[5] = host_object("host.o", ".rodata", joined(gfx1030, 1, samples[1]));
    samples[6] = bundled_by(22, "host.o", "");
    host_object("a_name_longer_than_sixteen.o", ".hip_fatbin", bundle);
    run_tool("ar rc lib.a a_name_longer_than_sixteen.o");
    samples[7] = scratch_read("lib.a");
    return 0;
}

static size_t random_below(uint64_t *seed, size_t bound) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (*seed >> 33) % bound;
}

TEST(every_truncation_is_an_error) {
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        assert_true(walk_copy(samples[i]));
        for (size_t size = 0; size < samples[i].size; size += size < 400 ? 1 : 1 + random_below(&seed, 16)) {
            if (walk_copy((Bytes){samples[i].data, size}))
                fail_msg("sample %zu was accepted with only %zu bytes", i, size);
            if (!strstr(err.message, "no GPU code"))
                assert_contains(err.message, "at offset 0x");
        }
    }
}

TEST(random_damage_gives_a_listing_or_an_error) {
    uint64_t seed = 2;
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        size_t size = samples[i].size, refused = 0;
        const uint64_t values[] = {0, 1, 0x80, 0xffff, size, size - 1, INT64_MAX, UINT64_MAX, UINT64_MAX - 7};
        for (int round = 0; round < DAMAGE_ROUNDS; round++) {
            Buffer file = {0};
            buffer_add_bytes(&file, samples[i]);
            for (size_t left = 1 + random_below(&seed, 3); left > 0; left--) {
                // Tables stand at the two ends of a file.
                size_t distance = random_below(&seed, random_below(&seed, 2) ? 400 : size - 8);
                size_t at = random_below(&seed, 2) ? distance : size - 8 - distance;
                memcpy(file.data + at, &values[random_below(&seed, COUNT_OF(values))],
                       (size_t)1 << random_below(&seed, 4));
            }
            refused += !walk_copy(buffer_bytes(&file));
            buffer_free(&file);
        }
        assert_true(refused > 0);
    }
}

int main(void) {
    // cmocka cannot skip from a group's setup.
    if (access("/usr/bin/clang-offload-bundler-22", X_OK) != 0) {
        puts("skipped: clang-offload-bundler-22, which makes the samples, is not installed");
        return 77;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lying_bundle_headers_are_refused_with_offset_and_cause),
        cmocka_unit_test(lying_compressed_headers_are_refused_with_offset_and_cause),
        cmocka_unit_test(nesting_has_a_limit),
        cmocka_unit_test(every_truncation_is_an_error),
        cmocka_unit_test(random_damage_gives_a_listing_or_an_error),
    };
    return cmocka_run_group_tests(tests, make_damage_samples, scratch_leave);
}
