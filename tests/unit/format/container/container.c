#include "container_samples.h"

#include <sys/mman.h>

TEST(bundles_of_every_bundler_give_back_their_inputs) {
    assert_string_equal(found(gfx1030), "[] gfx1030");
    assert_string_equal(found(bundled_by(15, "/dev/null", "")), "[] " BOTH);
    assert_string_equal(found(bundled_by(19, "/dev/null", "-bundle-align=4096")), "[] " BOTH);
    assert_string_equal(found(bundled_by(22, "/dev/null", "")), "[] " BOTH);
    assert_string_equal(found(bundled_by(19, "/dev/null", "-compress")), "[zstd v2] " BOTH);
    assert_string_equal(found(bundled_by(22, "/dev/null", "-compress")), "[zstd v3] " BOTH);
}

TEST(compressed_bundles_of_every_version_may_stand_in_a_row) {
    // So many zeros outgrow the room that decompression starts with.
    Bytes plain = joined(bundle_of(GFX1030_ID, gfx1030), 3 << 20, bytes_of_text(""));
    for (uint16_t version = 1; version <= 3; version++) {
        for (int method = ZLIB; method <= ZSTD; method++) {
            Bytes packed = compressed(plain, version, method);
            assert_string_equal(found(joined(packed, 0, bundle_of(GFX906_ID, gfx906))),
                                arena_printf(&scratch_arena, "[%s v%u] gfx1030 [offset 0x%zx] gfx906:xnack+",
                                             method == ZLIB ? "zlib" : "zstd", version, packed.size));
        }
    }
}

TEST(a_magic_inside_a_payload_starts_no_bundle) {
    Bytes second = bundle_of(GFX1030_ID, gfx1030);
    Bytes first = bundle_of("hip-nvptx64-nvidia-cuda--sm_70", joined(bytes_of_text("x"), 0, second));
    assert_string_equal(found(joined(first, 0x4000 - first.size, second)),
                        "[] (other) [offset 0x4000] gfx1030");
}

TEST(entry_ids_are_read_in_every_spelling) {
    static const char *const cases[][2] = {
        {"hipv4-amdgcn-amd-amdhsa--gfx90a:sramecc+:xnack-", "gfx90a:sramecc+:xnack-"},
        {"hipv4-amdgcn-amd-amdhsa--gfx10-3-generic", "gfx10-3-generic"},
        {"hipv4-amdgcn-amd-amdhsa-unknown-gfx906", "gfx906"},
        {"hip-amdgcn-amd-amdhsa-gfx906", "gfx906"},
        {"hip-amdgcn-amd-amdhsa--gfx906+xnack+sram-ecc", "gfx906:sramecc+:xnack+"},
        {"hcc-amdgcn--amdhsa-gfx803", "gfx803"},
        {"hcc-amdgcn-amd-amdhsa--carrizo:xnack-", "gfx801:xnack-"},
        {"openmp-amdgcn-amd-amdhsa--gfx908", "gfx908"},
        {"openmp-amdgcn-amd-amdhsa", ""},
        {"hipv4-amdgpu9.08-amd-amdhsa--gfx908:sramecc-:xnack+", "gfx908:sramecc-:xnack+"},
        {"hip-amdgpu-amd-amdhsa--gfx906", "gfx906"},
        {"hipv4-amdgpu9.42-amd-amdhsa--", "gfx942"},
        {"hipv4-amdgpu11-amd-amdhsa-unknown", "gfx11-generic"},
        {"hipv4-amdgpu12.50s-amd-amdhsa--gfx1250-strict", "gfx1250-strict"},
        {"amdgpu9.42-amd-amdhsa--gfx942:xnack-", "gfx942:xnack-"}, // an offload binary's
        {"hipv4-amdgcn-amd-amdhsa--gfx2100:future+", "gfx2100"},
        {"hip-spirv64-amd-amdhsa--amdgcnspirv", "amdgcnspirv"},
        {"hip-spirv64-amd-amdhsa-unknown-amdgcnspirv", "amdgcnspirv"},
        {"hip-spirv64----generic", "spirv64"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(found(bundle_of(cases[i][0], bytes_of_text("BC\xc0\xde"))),
                            arena_printf(&scratch_arena, "[] %s(bitcode)", cases[i][1]));
}

TEST(a_code_object_overrules_its_label) {
    assert_string_equal(found(bundle_of(GFX906_ID, gfx1030)), "[] gfx1030!");
    assert_string_equal(found(bundle_of("hipv4-amdgcn-amd-amdhsa--gfx906", gfx906)), "[] gfx906:xnack+!");
    assert_string_equal(found(bundle_of("hip-amdgcn-amd-amdhsa--gfx900", compile_kernel("gfx900", 3))),
                        "[] gfx900:xnack+*");
    Bytes future = patched(gfx1030, 48, 0xfe, 1); // the processor's number in e_flags
    assert_string_equal(found(future), "[] unknown-0xfe*");
    assert_string_equal(found(bundle_of("hipv4-amdgcn-amd-amdhsa--gfx1999", future)), "[] gfx1999*");
}

TEST(bare_bitcode_and_spirv_are_device_code) {
    scratch_write("f.c", "void f(void) {}");
    run_tool("clang-15 -target amdgcn-amd-amdhsa -nogpulib -emit-llvm -c f.c -o f.bc");
    assert_string_equal(found(scratch_read("f.bc")), "[] (bitcode)");
    assert_string_equal(found(bytes_of_text("BC\xc0\xde amdgpu9.42-amd-amdhsaf.c")), "[] (bitcode)");
    run_tool("clang-15 -emit-llvm -c f.c -o f.bc");
    assert_contains(refusal(scratch_read("f.bc")), "an LLVM bitcode file");
    // The header, OpCapability Kernel, and OpMemoryModel Physical64 OpenCL.
    static const uint32_t words[] = {0x07230203, 0x10000, 0, 1, 0, 0x20011, 6, 0x3000e, 2, 2};
    Bytes module = {(const uint8_t *)words, sizeof words};
    assert_string_equal(found(module), "[] spirv64(SPIR-V)");
    assert_string_equal(found(patched(module, 8, 0xffff, 2)), "[] amdgcnspirv(SPIR-V)");
    assert_string_equal(found(patched(module, 32, 0, 4)), "[] (SPIR-V)");
}

TEST(offload_binaries_are_grouped_by_translation_unit) {
    assert_string_equal(found(packaged_by(15)), "[] " BOTH);
    Bytes unit = packaged_by(22);
    assert_string_equal(
        found(host_object("host.o", ".llvm.offloading", joined(unit, 0x4000 - unit.size, unit))),
        "[.llvm.offloading] " BOTH " [.llvm.offloading+0x4000] " BOTH);
}

TEST(offload_binary_version_2_has_several_entries) {
    static const char strings[] = "triple\0amdgcn-amd-amdhsa\0arch\0gfx908\0BC\xc0\xde";
    enum { TEXT = 160 };
    const uint64_t words[] = {
        0x2ad10ff10, TEXT + sizeof strings,
        32,          2, // header
        1ULL << 32,  0,
        0,           0,
        0, // an entry with no image
        0x40002,     112,
        2,           TEXT + 37,
        4, // bitcode
        TEXT,        TEXT + 7,
        17,          TEXT + 25,
        TEXT + 30,   6, // its two strings
    };
    Bytes binary = joined((Bytes){(const uint8_t *)words, sizeof words}, 0,
                          (Bytes){(const uint8_t *)strings, sizeof strings});
    assert_string_equal(found(binary), "[] gfx908(bitcode)");
}

TEST(a_host_object_may_have_a_section_for_each_entry) {
    host_object("host.o", ".rodata", bytes_of_text("x"));
    Bytes object = bundled_by(22, "host.o", "");
    assert_true(bytes_start_with(object, "\177ELF"));
    assert_string_equal(found(object), "[] " BOTH);
}

TEST(a_library_has_a_group_for_each_hip_object) {
    for (int llvm = 19; llvm <= 22; llvm += 3) {
        scratch_write("k.hip",
                      arena_printf(&scratch_arena,
                                   "int hipLaunchKernel(...);\n__attribute__((device)) int v%d = 1;", llvm));
        RUN("clang-%d -x hip -nogpulib -nogpuinc -fPIC --offload-compress --offload-arch=gfx%s -c k.hip -o "
            "%d.o",
            llvm, llvm == 19 ? "906" : "1100", llvm);
    }
    run_tool("ld.lld-15 -shared 19.o 22.o -o lib.so");
    assert_string_equal(found(scratch_read("lib.so")),
                        "[.hip_fatbin, zstd v2] gfx906* [.hip_fatbin+0x1000, zstd v3] gfx1100*");
}

TEST(archives_name_their_members) {
    host_object("a_name_longer_than_sixteen.o", ".hip_fatbin", bundle_of(GFX906_ID, gfx906));
    host_object("plain.o", ".rodata", bytes_of_text("x"));
    scratch_write("odd", "abc");
    static const char *const formats[] = {"gnu", "bsd"};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        RUN("llvm-ar-15 rc --format=%s %s odd plain.o a_name_longer_than_sixteen.o gfx1030", formats[i],
            formats[i]);
        assert_string_equal(found(scratch_read(formats[i])),
                            "[a_name_longer_than_sixteen.o: .hip_fatbin] gfx906:xnack+ [gfx1030] gfx1030");
    }
    run_tool("ar rcT thin.a gfx1030");
    assert_contains(refusal(scratch_read("thin.a")), "a thin archive");
    run_tool("ar rc host.a plain.o");
    assert_string_equal(refusal(scratch_read("host.a")), "this is an archive with no GPU code");
}

TEST(embedded_arrays_are_found_among_stray_magics) {
    Bytes stray =
        bytes_of_text("__CLANG_OFFLOAD_BUNDLE__ CCOB \177ELF \x10\xff\x10\xad and the text after them");
    assert_string_equal(refusal(host_object("host.o", ".rodata", stray)),
                        "this is a host object file with no GPU code");
    Bytes data = joined(stray, 0x101 - stray.size, gfx1030);
    data = joined(data, 0x4000 - data.size, joined(bundle_of(GFX906_ID, gfx906), 0, stray));
    assert_string_equal(found(host_object("host.o", ".rodata", data)),
                        "[.rodata+0x101] gfx1030 [.rodata+0x4000] gfx906:xnack+");
}

TEST(a_file_with_no_gpu_code_is_named) {
    static const char *const cases[][2] = {
        {"", "an empty file"},
        {"kernel void k() {}", "OpenCL C source text"},
        {"__global__ void k() {}", "HIP or CUDA source text"},
        {"hello\n", "a text file"},
        {"\x50\xed\x55\xba\x01", "a CUDA fat binary with no AMD GPU code"},
        {"KPAK\x01", "kpack archive"},
        {"\x01\x02", "unknown format"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(refusal(bytes_of_text(cases[i][0])), cases[i][1]);
    assert_contains(refusal(scratch_read("/bin/true")), "a host executable");
    assert_contains(refusal(host_object("host.o", ".nv_fatbin", bytes_of_text("x"))), "CUDA fat binary");
    assert_contains(refusal(host_object("host.o", ".rocm_kpack_ref", bytes_of_text("x"))), "kpack");
    assert_contains(refusal(bundle_of("host-x86_64-unknown-linux", bytes_of_text(""))),
                    "an offload bundle with no GPU code");
}

static bool give_up(void *context, const ImageGroup *group __attribute__((unused)), Error *error) {
    ++*(int *)context;
    return error_set(error, "enough");
}

TEST(the_error_of_a_visitor_ends_the_walk_unchanged) {
    Bytes packed = compressed(bundle_of(GFX1030_ID, gfx1030), 2, ZSTD);
    int visits = 0;
    assert_false(
        container_walk(host_object("host.o", ".rodata", joined(packed, 0, packed)), give_up, &visits, &err));
    assert_int_equal(visits, 1);
    assert_string_equal(err.message, "enough");
}

TEST(listing_a_gigabyte_reads_only_headers) {
    size_t payload = (size_t)1 << 30, readable = 1 << 16;
    Bytes start = patched(bundle_of(GFX1030_ID, gfx1030), 40, payload, 8);
    size_t size = start.size - gfx1030.size + payload;
    uint8_t *file = mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    assert_true(file != MAP_FAILED);
    assert_int_equal(mprotect(file, readable, PROT_READ | PROT_WRITE), 0);
    memcpy(file, start.data, start.size);
    assert_string_equal(found((Bytes){file, size}), "[] gfx1030*");
    munmap(file, size);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bundles_of_every_bundler_give_back_their_inputs),
        cmocka_unit_test(compressed_bundles_of_every_version_may_stand_in_a_row),
        cmocka_unit_test(a_magic_inside_a_payload_starts_no_bundle),
        cmocka_unit_test(entry_ids_are_read_in_every_spelling),
        cmocka_unit_test(a_code_object_overrules_its_label),
        cmocka_unit_test(bare_bitcode_and_spirv_are_device_code),
        cmocka_unit_test(offload_binaries_are_grouped_by_translation_unit),
        cmocka_unit_test(offload_binary_version_2_has_several_entries),
        cmocka_unit_test(a_host_object_may_have_a_section_for_each_entry),
        cmocka_unit_test(a_library_has_a_group_for_each_hip_object),
        cmocka_unit_test(archives_name_their_members),
        cmocka_unit_test(embedded_arrays_are_found_among_stray_magics),
        cmocka_unit_test(a_file_with_no_gpu_code_is_named),
        cmocka_unit_test(the_error_of_a_visitor_ends_the_walk_unchanged),
        cmocka_unit_test(listing_a_gigabyte_reads_only_headers),
    };
    return cmocka_run_group_tests(tests, make_samples, scratch_leave);
}
