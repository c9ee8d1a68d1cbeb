// Every flag of the table changes the key of the cache and the journal, or is known to leave results alone.
#include "compile/job.h"

#include "base/text.h"
#include "unit.h"

static const char *const without_effect[] = {
    // They choose the job's target, toolchain or root, which are in the key by themselves.
    "-mcpu", "--offload-arch", "--amdgpu-target", "--cuda-gpu-arch", "-march", "--toolchain", "--ignore-pin",
    "--root", "-fno-gpu-rdc", "--no-split-kernels", "-j", "--no-cache", "-v", "--time-report",
    // They are accepted for the sake of copied commands.
    "-target", "--target", "--hip-version", "--rocm-device-lib-path", "--hip-device-lib-path",
    "--hipstdpar-path", "--hipstdpar-thrust-path", "--hipstdpar-prim-path", "-L", "-l", "-flto",
    "--cuda-device-only", "--offload-device-only", "-Xarch_host", "-Xarch_device",
    "--hipstdpar-interpose-alloc", "--hip-link", "-shared", "-pipe"};

static bool key_of(Digest *key, const Flag *flag, const char *value) {
    Options options = {0};
    SourceNames names = {0};
    StrList flags = {0};
    Error err;
    bool ok = (!flag || flag->handle(&options, flag, value, &err)) &&
              source_names_init(&names, &options, &(Input){.path = "k.hip"}, 1, &err);
    if (ok) {
        job_add_flags(&flags, &(Job){.options = &options, .names = &names, .target = {.name = "gfx906"}});
        Hasher hasher = hasher_start();
        hasher_add_list(&hasher, "flags", &flags);
        options_hash_settings(&hasher, &options);
        *key = hasher_finish(&hasher);
    }
    strlist_free(&flags);
    source_names_free(&names);
    options_free(&options);
    return ok;
}

TEST(every_flag_is_keyed_or_listed) {
    static const char *const values[] = {"2", "rocm-6.0", "CL2.0", "1=1"};
    Digest plain, key;
    assert_true(key_of(&plain, NULL, NULL));
    for (const Flag *flag = options_code_flags; flag->spelling; flag++) {
        bool is_keyed = false;
        for (size_t i = 0; i < COUNT_OF(values); i++)
            is_keyed |= key_of(&key, flag, values[i]) && !text_equal(key.hex, plain.hex);
        bool is_listed = false;
        for (size_t i = 0; i < COUNT_OF(without_effect); i++)
            is_listed |= text_equal(flag->spelling, without_effect[i]);
        if (is_keyed == is_listed)
            fail_msg("%s is %s", flag->spelling, is_keyed ? "in the key" : "not in the key");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_flag_is_keyed_or_listed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
