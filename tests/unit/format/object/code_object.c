#include "llvm_tools.h"

#include "format/object/code_object.h"

#include <elf.h>

static Error err;

TEST(targets_and_versions_are_read) {
    static const struct {
        const char *built_for;
        unsigned version;
        const char *id;
        unsigned generic_version;
    } cases[] = {
        {"fiji", 2, "gfx803", 0},
        {"gfx801", 2, "gfx801:xnack+", 0},
        {"gfx900:xnack+", 2, "gfx900:xnack+", 0},
        {"gfx906:xnack-", 2, "gfx906:sramecc-:xnack-", 0},
        {"gfx906", 3, "gfx906:sramecc+:xnack+", 0},
        {"gfx906:sramecc+:xnack-", 3, "gfx906:sramecc+:xnack-", 0},
        {"gfx1030", 3, "gfx1030", 0},
        {"gfx906", 4, "gfx906", 0},
        {"gfx940", 4, "gfx940", 0},
        {"gfx90a:sramecc-:xnack+", 5, "gfx90a:sramecc-:xnack+", 0},
        {"gfx950:sramecc+", 6, "gfx950:sramecc+", 0},
        {"gfx9-generic:xnack-", 6, "gfx9-generic:xnack-", 1},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Bytes bytes = compile_kernel(cases[i].built_for, cases[i].version);
        CodeObject object;
        assert_true(code_object_has_magic(bytes));
        assert_true(code_object_read(&object, bytes, &err));
        assert_string_equal(target_id(&object.target).text, cases[i].id);
        assert_int_equal(object.version, cases[i].version);
        assert_int_equal(object.generic_version, cases[i].generic_version);
        assert_false(object.linked);
    }
}

static void assert_symbols(Bytes bytes, bool linked) {
    CodeObject object;
    assert_true(code_object_read(&object, bytes, &err));
    assert_int_equal(object.linked, linked);
    StrList defined = {0}, undefined = {0};
    assert_true(code_object_list_symbols(&defined, NULL, &object, &err));
    assert_true(code_object_list_symbols(NULL, &undefined, &object, &err));
    assert_int_equal(defined.count, 2);
    assert_true(strlist_contains(&defined, "k") && strlist_contains(&defined, "k.kd"));
    assert_int_equal(undefined.count, 1);
    assert_string_equal(undefined.items[0], "needed");
    strlist_free(&defined);
    strlist_free(&undefined);
}

TEST(symbols_leave_out_locals_and_weak_references) {
    assert_symbols(link_sample(), true);
    assert_symbols(scratch_read("k.o"), false);
    run_tool("ld.lld-15 -shared --strip-all k.o -o stripped.hsaco");
    assert_symbols(scratch_read("stripped.hsaco"), true);
}

static Bytes with_byte(Bytes bytes, size_t offset, uint8_t value) {
    uint8_t *copy = (uint8_t *)arena_text_n(&scratch_arena, bytes.data, bytes.size);
    copy[offset] = value;
    return (Bytes){copy, bytes.size};
}

TEST(a_newer_compilers_file_is_read) {
    Bytes bytes = with_byte(compile_kernel("gfx906:xnack+", 4), offsetof(Elf64_Ehdr, e_flags), 0xee);
    CodeObject object;
    assert_true(code_object_read(&object, with_byte(bytes, EI_ABIVERSION, 5), &err));
    assert_int_equal(object.version, 7);
    assert_null(object.target.processor);
    assert_string_equal(target_id(&object.target).text, "unknown-0xee:xnack+");
}

static void assert_refused(Bytes bytes, const char *cause) {
    CodeObject object;
    assert_false(code_object_read(&object, bytes, &err));
    assert_contains(err.message, cause);
}

TEST(other_files_are_named_for_what_they_are) {
    Bytes good = compile_kernel("gfx906", 4);
    Bytes host = with_byte(good, offsetof(Elf64_Ehdr, e_machine), EM_X86_64);
    assert_false(code_object_has_magic(host));
    assert_false(code_object_has_magic((Bytes){good.data, 19}));
    assert_refused(host, "not an AMD GPU code object");
    assert_refused((Bytes){0}, "not an ELF file");
    assert_refused(with_byte(good, EI_CLASS, ELFCLASS32), "not a 64-bit");
    assert_refused(with_byte(good, EI_OSABI, 65), "for PAL");
    assert_refused(with_byte(good, EI_ABIVERSION, 0), "no note that names its processor");
    assert_refused(with_byte(good, offsetof(Elf64_Ehdr, e_type), ET_CORE), "neither linked nor relocatable");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(targets_and_versions_are_read),
        cmocka_unit_test(symbols_leave_out_locals_and_weak_references),
        cmocka_unit_test(a_newer_compilers_file_is_read),
        cmocka_unit_test(other_files_are_named_for_what_they_are),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
