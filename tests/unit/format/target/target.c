#include "unit.h"

#include "base/bytes.h"
#include "format/target/target.h"

static Error err;

TEST(spellings_become_canonical) {
    static const char *const cases[][2] = {
        {"gfx906", "gfx906"},
        {" GFX90A:XNACK-:SramEcc+\n", "gfx90a:sramecc+:xnack-"},
        {"Fiji", "gfx803"},
        {"carrizo:xnack+", "gfx801:xnack+"},
        {"gfx906+xnack", "gfx906:xnack+"},
        {"gfx906+xnack+sram-ecc", "gfx906:sramecc+:xnack+"},
        {"amdgcn-amd-amdhsa--gfx906:sramecc+:xnack-", "gfx906:sramecc+:xnack-"},
        {"hipv4-amdgcn-amd-amdhsa--gfx10-1-generic:xnack-", "gfx10-1-generic:xnack-"},
        {"amdgcn-amd-amdhsa-unknown-gfx1030", "gfx1030"},
        {"amdgpu-amd-amdhsa--gfx900:xnack+", "gfx900:xnack+"},
        {"hipv4-amdgpu9.08-amd-amdhsa--gfx908:sramecc+:xnack+", "gfx908:sramecc+:xnack+"},
        {"amdgpu9-amd-amdhsa--gfx906", "gfx906"},
        {"amdgpu9.42-amd-amdhsa", "gfx942"},
        {"amdgpu9.00-amd-amdhsa--:xnack+", "gfx900:xnack+"},
        {"GFX1250-Strict:sramecc-", "gfx1250-strict:sramecc-"},
        {"gfx1999:xnack+", "gfx1999:xnack+"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Target target;
        if (!target_parse(&target, cases[i][0], &err))
            fail_msg("%s", err.message);
        assert_string_equal(target_id(&target).text, cases[i][1]);
    }
}

TEST(mistakes_get_a_cause_and_a_next_step) {
    static const char *const cases[][3] = {
        {"gfx1030:xnack+", "gfx1030 does not have the xnack feature", "leave xnack out"},
        {"gfx900:sramecc-", "gfx900 does not have the sramecc feature", "leave sramecc out"},
        {"gfx906:xnack+:xnack-", "names xnack twice", "gfx906:xnack+,gfx906:xnack-"},
        {"gfx906:xnack", "needs a + or -", "xnack+ for on"},
        {"gfx906:xnak+", "unknown feature 'xnak'", "'xnack'"},
        {"gfx906:turbo+", "unknown feature 'turbo'", "only sramecc and xnack"},
        {"gfx1030:wavefrontsize64+", "unknown feature", "-mwavefrontsize64"},
        {"gfx906:", "no feature after it", "gfx90a:sramecc+"},
        {"sm_80", "NVIDIA", "hsacc targets"},
        {"906", "unknown processor '906'", "'gfx906'"},
        {"gxf906", "unknown processor", "'gfx906'"},
        {"gfx9066", "unknown processor", "'gfx906'"},
        {"fijj", "unknown processor", "'gfx803'"},
        {"MI300X", "unknown processor", "'gfx942'"},
        {"RX 6800", "unknown processor", "hsacc targets"},
        {"gfx11generic", "unknown processor", "'gfx11-generic'"},
        {"gfx1250strict", "unknown processor", "'gfx1250-strict'"},
        {"amdgpu9.00-amd-amdhsa--gfx803", "is not one for gfx803", "processor alone"},
        {"amdgpu-amd-amdhsa--", "names no processor", "hsacc targets"},
        {"../../x", "unknown processor", "hsacc targets"},
        {"", "names no processor", "hsacc targets"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Target target;
        assert_false(target_parse(&target, cases[i][0], &err));
        assert_int_equal(err.kind, ERROR_USAGE);
        assert_contains(err.message, cases[i][1]);
        assert_contains(err.note, cases[i][2]);
    }
}

TEST(text_of_any_length_is_refused_cleanly) {
    char text[300] = "";
    for (size_t i = 0; i + 1 < sizeof text; i++) {
        text[i] = 'x';
        Target target;
        assert_false(target_parse(&target, text, &err));
    }
    assert_contains(err.message, "too long");
}

TEST(a_future_generic_has_no_row) {
    Target target;
    assert_true(target_parse(&target, "gfx19-generic", &err));
    assert_null(target.processor);
    assert_true(target_is_generic(&target));
}

TEST(lists_keep_order_and_drop_repeats) {
    TargetList list = {0};
    assert_true(target_list_parse(&list, "gfx90a:xnack-:sramecc+,fiji; gfx803 gfx90a,", &err));
    assert_int_equal(list.count, 3);
    assert_string_equal(target_file_tag(&list.items[0]).text, "gfx90a_sramecc+_xnack-");
    assert_string_equal(list.items[1].name, "gfx803");
    assert_false(target_is_generic(&list.items[2]));
    assert_false(target_list_parse(&list, " , ", &err));
    assert_contains(err.message, "empty");
    VECTOR_FREE(&list);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spellings_become_canonical),
        cmocka_unit_test(mistakes_get_a_cause_and_a_next_step),
        cmocka_unit_test(text_of_any_length_is_refused_cleanly),
        cmocka_unit_test(a_future_generic_has_no_row),
        cmocka_unit_test(lists_keep_order_and_drop_repeats),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
