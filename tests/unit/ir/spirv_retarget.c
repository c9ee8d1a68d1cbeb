// The libraries' names below are those that clang gives the same functions for amdgcn.
#include "scratch.h"

#include "ir/spirv_builtin.h"
#include "ir/spirv_retarget.h"

static const char module[] =
    "%S = type { i32, ptr addrspace(2) }\n"
    "@text = internal addrspace(2) constant [17 x i8] c\"addrspace(2); %1\\00\"\n"
    "define spir_kernel void @\"a k\"(ptr byval(%S) align 8 %0, ptr addrspace(3) %1) !reqd_work_group_size "
    "!0 {\n"
    "  %3 = alloca i32, align 4\n"
    "  %4 = addrspacecast ptr %3 to ptr addrspace(4)\n"
    "  %5 = call spir_func i32 @_Z20atomic_load_explicitPU3AS4VU7_Atomici12memory_order12memory_scope("
    "ptr addrspace(4) %4, i32 0, i32 1)\n"
    "  %6 = getelementptr inbounds [17 x i8], ptr addrspace(2) @text, i64 0, i64 0\n"
    "  %7 = call spir_func i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) %6, i32 %5)\n"
    "  %8 = ptrtoint ptr addrspace(3) %1 to i64\n"
    "  call spir_func void @\"a k\"(ptr byval(%S) %0, ptr addrspace(3) null)\n"
    "  ret void\n"
    "}\n"
    "declare spir_func i32 @_Z20atomic_load_explicitPU3AS4VU7_Atomici12memory_order12memory_scope("
    "ptr addrspace(4), i32, i32)\n"
    "declare spir_func ptr @_Z21async_work_group_copyPU3AS3iPU3AS1Kim9ocl_event()\n"
    "!0 = !{i32 8, i32 4, i32 2}\n";

static void builtins_get_the_libraries_names(void **state) {
    (void)state;
    static const char *const names[][2] = {
        {"@_Z5fractDv4_fPS_", "@_Z5fractDv4_fPU3AS0S_"},
        {"@_Z6vload4mPU3AS2Kf", "@_Z6vload4mPU3AS4Kf"},
        {"@_Z6vload4mPKf", "@_Z6vload4mPU3AS0Kf"},
        {"@_Z6remquoDv2_fS_PU3AS4Dv2_i", "@_Z6remquoDv2_fS_PU3AS0Dv2_i"},
        {"@_Z39atomic_compare_exchange_strong_explicitPU3AS4VU7_AtomiciPii12memory_orderS3_",
         "@_Z39atomic_compare_exchange_strong_explicitPU3AS0VU7_AtomiciPU3AS0ii12memory_orderS4_"},
    };
    Arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_string_equal(spirv_builtin_name(&arena, names[i][0], false), names[i][1]);
    assert_string_equal(spirv_builtin_name(&arena, names[4][0], true),
                        "@_Z39atomic_compare_exchange_strong_explicitPVU7_AtomiciPii12memory_orderS4_");
    assert_null(spirv_builtin_name(&arena, "@_Z4minePi", false));
    arena_free(&arena);
}

static void a_kernel_gets_what_running_it_does_not_show(void **state) {
    (void)state;
    Buffer out = {0};
    Error err;
    assert_true(spirv_retarget(&out, bytes_of_text(module), (SpirvLibraries){.flush_denormals = true}, &err));
    static const char *const expected[] = {"c\"addrspace(2); %1\\00\"",
                                           "ptr addrspace(4) byref(%S) align 8",
                                           " convergent",
                                           "\"amdgpu-flat-work-group-size\"=\"64,64\"",
                                           "\"denormal-fp-math-f32\"=\"preserve-sign,preserve-sign\"",
                                           "%spirv.4, i32 0, i32 2)"};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        if (!bytes_contain(buffer_bytes(&out), expected[i]))
            fail_msg("no %s in:\n%s", expected[i], buffer_text(&out));
    buffer_free(&out);
}

static void expect_an_answer(Bytes text) {
    Buffer out = {0};
    Error err = {0};
    assert_true(spirv_retarget(&out, text, (SpirvLibraries){0}, &err) ? out.size > 0
                                                                      : err.message[0] != '\0');
    buffer_free(&out);
}

// Under the sanitizers this also shows that nothing is read out of bounds.
static void damaged_text_gets_an_answer(void **state) {
    (void)state;
    for (size_t at = 0; at < sizeof module - 1; at++) {
        expect_an_answer((Bytes){(const uint8_t *)module, at});
        for (const char *mark = "\n\"()@%, 9"; *mark; mark++) {
            uint8_t copy[sizeof module];
            memcpy(copy, module, sizeof module);
            copy[at] = (uint8_t)*mark;
            expect_an_answer((Bytes){copy, sizeof module - 1});
        }
    }
}

static const char query[] = "define spir_kernel void @k(i32 %d) {\n"
                            "  %x = call spir_func i64 @_Z13get_global_idj(i32 0)\n"
                            "  %a = insertelement <3 x i64> undef, i64 %x, i32 0\n"
                            "  %y = call spir_func i64 @_Z13get_global_idj(i32 1)\n"
                            "  %b = insertelement <3 x i64> %a, i64 %y, i32 1\n"
                            "  %z = call spir_func i64 @_Z13get_global_idj(i32 2)\n"
                            "  %c = insertelement <3 x i64> %b, i64 %z, i32 2\n"
                            "  %e = extractelement <3 x i64> %c, i32 %d\n"
                            "  ret void\n"
                            "}\n";

TEST(a_dimension_may_have_any_width) {
    static const char *const cases[][2] = {{"i64 %d", "= trunc i64 %d to i32"},
                                           {"i8 %d", "= zext i8 %d to i32"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Buffer text = {0}, out = {0};
        Error err;
        buffer_add_text(&text, query);
        buffer_replace_all(&text, "i32 %d", cases[i][0]);
        assert_true(spirv_retarget(&out, buffer_bytes(&text), (SpirvLibraries){0}, &err));
        assert_contains(buffer_text(&out), cases[i][1]);
        assert_contains(buffer_text(&out), "%e = call i64 @_Z13get_global_idj(i32 %spirv.dimension.");
        buffer_free(&out);
        buffer_free(&text);
    }
}

TEST(what_the_rewrites_miss_is_refused) {
    const char *const cases[][4] = {
        {module, "i32 0, i32 1)", "i32 noundef 0, i32 noundef 1)", "relaxed atomic"},
        {query, "idj(i32 1)", "idj(i32 noundef 1)", "variable dimension"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Buffer text = {0}, out = {0};
        Error err;
        buffer_add_text(&text, cases[i][0]);
        assert_true(spirv_retarget(&out, buffer_bytes(&text), (SpirvLibraries){0}, &err));
        buffer_free(&out);
        buffer_replace_all(&text, cases[i][1], cases[i][2]);
        assert_false(spirv_retarget(&out, buffer_bytes(&text), (SpirvLibraries){0}, &err));
        assert_contains(err.message, cases[i][3]);
        buffer_free(&out);
        buffer_free(&text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(builtins_get_the_libraries_names),
                                       cmocka_unit_test(a_kernel_gets_what_running_it_does_not_show),
                                       cmocka_unit_test(a_dimension_may_have_any_width),
                                       cmocka_unit_test(what_the_rewrites_miss_is_refused),
                                       cmocka_unit_test(damaged_text_gets_an_answer)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
