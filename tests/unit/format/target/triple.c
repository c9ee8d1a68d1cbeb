// The spellings, and which processors they cover, are those of LLVM's target parser and of comgr's ISA names.
#include "unit.h"

#include "format/target/triple.h"

TEST(a_version_names_a_processor_or_a_family) {
    static const char *const cases[][3] = {
        {"amdgcn-amd-amdhsa", "", ""},
        {"amdgcn--amdhsa-gfx803", "", "gfx803"},
        {"amdgcn-amd-amdhsa-fiji", "", "fiji"},
        {"amdgpu-amd-amdhsa--gfx900:xnack-", "", "gfx900:xnack-"},
        {"amdgpu9.42-amd-amdhsa-unknown-gfx942", "gfx942", "gfx942"},
        {"amdgpu9.0a-amd-amdhsa-llvm", "gfx90a", ""},
        {"amdgpu9.00-amd-amdhsa--:xnack+", "gfx900", ":xnack+"},
        {"amdgpu8.10-amd-amdhsa", "gfx810", ""},
        {"amdgpu13.10-amd-amdhsa--", "gfx1310", ""},
        {"amdgpu12.50s-amd-amdhsa--gfx1250-strict", "gfx1250-strict", "gfx1250-strict"},
        {"amdgpu9-amd-amdhsa", "gfx9-generic", ""},
        {"amdgpu10.3-amd-amdhsa--gfx10-3-generic", "gfx10-3-generic", "gfx10-3-generic"},
        {"amdgpu8-amd-amdhsa", "", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Triple triple;
        assert_true(triple_parse(&triple, cases[i][0]));
        assert_true(triple.is_hsa);
        assert_string_equal(triple.processor, cases[i][1]);
        assert_string_equal(cases[i][0] + triple.length, cases[i][2]);
    }
}

TEST(other_text_is_no_triple) {
    static const char *const cases[] = {"",         "amdgcnspirv", "amdgpufoo-amd-amdhsa", "amdgpu_kernel",
                                        "amdgpu9.", "amdgpu9.421", "amdgpu99999999999",    "amdgpu9.4s",
                                        "amdgpu0",  "amdgcn9.42",  "spirv64-amd-amdhsa"};
    Triple triple;
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_false(triple_parse(&triple, cases[i]));
    assert_true(triple_parse(&triple, "amdgpu11.00-amd-amdpal"));
    assert_false(triple.is_hsa);
}

TEST(a_family_covers_its_members) {
    static const struct {
        const char *triple, *target;
        bool covers;
    } cases[] = {
        {"amdgpu", "gfx1030", true},     {"amdgpu9", "gfx906", true},       {"amdgpu9", "gfx9-generic", true},
        {"amdgpu9", "gfx908", false},    {"amdgpu9", "gfx1010", false},     {"amdgpu9.00", "gfx90a", false},
        {"amdgpu11", "gfx1154", true},   {"amdgpu11", "gfx1170", false},    {"amdgpu11.7", "gfx1170", true},
        {"amdgpu12.5", "gfx1251", true}, {"amdgpu12.50", "gfx1251", false}, {"amdgpu8", "gfx803", true},
        {"amdgpu8", "gfx900", false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Triple triple;
        Target target;
        Error err;
        assert_true(triple_parse(&triple, cases[i].triple) && target_parse(&target, cases[i].target, &err));
        if (triple_covers(&triple, &target) != cases[i].covers)
            fail_msg("%s and %s", cases[i].triple, cases[i].target);
    }
}

// As in clang 23's bitcode, where symbols come before it and the source's name follows with no separator.
TEST(a_triple_is_found_in_a_string_table) {
    Bytes table = bytes_of_text("kllvm.amdgcn.workitem.id.x23.1.3amdgpu9.42-amd-amdhsak.cl");
    size_t needed = table.size - strlen("amdhsak.cl");
    Triple triple;
    for (size_t size = 0; size <= table.size; size++)
        assert_int_equal(triple_find(&triple, (Bytes){table.data, size}), size >= needed);
    assert_string_equal(triple.processor, "gfx942");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_version_names_a_processor_or_a_family),
        cmocka_unit_test(other_text_is_no_triple),
        cmocka_unit_test(a_family_covers_its_members),
        cmocka_unit_test(a_triple_is_found_in_a_string_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
