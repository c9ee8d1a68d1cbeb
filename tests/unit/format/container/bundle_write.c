#include "llvm_tools.h"

#include "format/container/bundle_write.h"

static Error err;

static Target parsed(const char *text) {
    Target target;
    assert_true(target_parse(&target, text, &err));
    return target;
}

static const char *const sample_ids[] = {
    "hipv4-amdgcn-amd-amdhsa--gfx906:xnack+",
    "hip-amdgcn-amd-amdhsa--gfx803",
    "hip-amdgcn-amd-amdhsa--gfx1030",
};

static void write_sample(Buffer *bundle) {
    const BundleInput inputs[] = {
        {parsed("gfx906:xnack+"), compile_kernel("gfx906:xnack+", 5)},
        {parsed("fiji"), compile_kernel("gfx803", 3)},
        {parsed("gfx1030"), bytes_of_text("BC\xc0\xde")},
    };
    for (size_t i = 0; i < COUNT_OF(inputs); i++)
        assert_true(file_write(sample_ids[i], inputs[i].content, &err));
    assert_true(bundle_write(bundle, inputs, COUNT_OF(inputs), &err));
}

TEST(the_bytes_are_those_of_clang_22) {
    Buffer bundle = {0};
    buffer_add_text(&bundle, "abc"); // offsets count from the bundle's start, not the buffer's
    write_sample(&bundle);
    assert_true(file_write("ours", (Bytes){bundle.data + 3, bundle.size - 3}, &err));
    buffer_free(&bundle);
    const char *const *ids = sample_ids;
    run_tool(arena_printf(
        &scratch_arena,
        "clang-offload-bundler-22 -type=o -bundle-align=4096 -output=theirs "
        "-targets=host-x86_64-unknown-linux-gnu,%s,%s,%s -input=/dev/null -input=%s -input=%s -input=%s",
        ids[0], ids[1], ids[2], ids[0], ids[1], ids[2]));
    assert_true(bytes_equal(scratch_read("ours"), scratch_read("theirs")));
}

static void assert_unbundles(int llvm, const char *file) {
    for (size_t i = 0; i < COUNT_OF(sample_ids); i++) {
        run_tool(arena_printf(
            &scratch_arena, "clang-offload-bundler-%d -unbundle -type=o -input=%s -targets=%s -output=entry",
            llvm, file, sample_ids[i]));
        assert_true(bytes_equal(scratch_read("entry"), scratch_read(sample_ids[i])));
    }
}

TEST(bundlers_19_and_22_read_both_forms) {
    Buffer plain = {0}, packed = {0}, again = {0};
    write_sample(&plain);
    assert_true(bundle_compress(&packed, buffer_bytes(&plain), &err));
    assert_true(bundle_compress(&again, buffer_bytes(&plain), &err));
    assert_true(bytes_equal(buffer_bytes(&packed), buffer_bytes(&again)));
    assert_true(packed.size < plain.size / 2);
    assert_memory_equal(packed.data, "CCOB\2\0\1\0", 8);
    assert_int_equal(load_u32(packed.data + 8), packed.size);
    assert_int_equal(load_u32(packed.data + 12), plain.size);
    assert_true(file_write("plain", buffer_bytes(&plain), &err));
    assert_true(file_write("packed", buffer_bytes(&packed), &err));
    buffer_free(&plain);
    buffer_free(&packed);
    buffer_free(&again);
    assert_unbundles(22, "plain");
    assert_unbundles(22, "packed");
    assert_unbundles(19, "plain");
    assert_unbundles(19, "packed");
}

TEST(the_hash_is_the_start_of_the_md5) {
    Buffer packed = {0};
    assert_true(bundle_compress(&packed, bytes_of_text("__CLANG_OFFLOAD_BUNDLE__"), &err));
    assert_memory_equal(packed.data + 16, "\xda\x13\x27\x6f\xba\x44\x7d\x30", 8); // from md5sum
    assert_false(bundle_compress(&packed, bytes_of_text("CCOB"), &err));
    buffer_free(&packed);
}

TEST(entries_of_one_processor_name_the_same_features) {
    static const char *const cases[][3] = {
        {"gfx906:xnack+", "gfx906:xnack-", NULL},
        {"gfx906:xnack+", "gfx908", NULL},
        {"gfx9-generic", "gfx900:xnack-", NULL},
        {"fiji", "gfx803", "gfx803 twice"},
        {"gfx906", "gfx906:xnack-", "only one of them names xnack"},
        {"gfx906:xnack+", "gfx906:sramecc+:xnack-", "only one of them names sramecc"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Target targets[] = {parsed(cases[i][0]), parsed(cases[i][1])};
        const BundleInput inputs[] = {{.target = targets[0]}, {.target = targets[1]}};
        Buffer bundle = {0};
        assert_int_equal(bundle_write(&bundle, inputs, 2, &err), !cases[i][2]);
        buffer_free(&bundle);
        assert_int_equal(bundle_check_targets(targets, 2, &err), !cases[i][2]);
        if (cases[i][2]) {
            assert_int_equal(err.kind, ERROR_USAGE);
            assert_contains(err.message, cases[i][2]);
        }
    }
}

// 86 bytes of header and host entry, and 54 for each of these: 74 fit.
TEST(the_table_must_fit_what_hip_reads) {
    BundleInput inputs[75];
    for (size_t i = 0; i < COUNT_OF(inputs); i++)
        inputs[i] = (BundleInput){parsed(arena_printf(&scratch_arena, "gfx13%02zu", i)), bytes_of_text("x")};
    Buffer bundle = {0};
    assert_false(bundle_write(&bundle, inputs, 75, &err));
    assert_contains(err.message, "HIP reads only the first 4096");
    assert_int_equal(bundle.size, 0);
    assert_true(bundle_write(&bundle, inputs, 74, &err));
    assert_int_equal(bundle.size, 74 * 4096 + 1);
    buffer_free(&bundle);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bytes_are_those_of_clang_22),
        cmocka_unit_test(bundlers_19_and_22_read_both_forms),
        cmocka_unit_test(the_hash_is_the_start_of_the_md5),
        cmocka_unit_test(entries_of_one_processor_name_the_same_features),
        cmocka_unit_test(the_table_must_fit_what_hip_reads),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
