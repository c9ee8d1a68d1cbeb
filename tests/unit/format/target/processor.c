#include "llvm_tools.h"

#include "format/target/processor.h"

#include <elf.h>

TEST(every_row_is_found_by_its_keys) {
    const Processor *p;
    for (size_t i = 0; (p = processor_at(i)); i++) {
        assert_ptr_equal(processor_by_name(p->name), p);
        assert_ptr_equal(processor_by_mach(p->mach), p);
        if (p->flags & PROCESSOR_GENERIC)
            continue;
        const char *plain = arena_printf(&scratch_arena, "gfx%d%d%x", p->major, p->minor, p->stepping);
        assert_string_equal(processor_by_version(p->major, p->minor, p->stepping)->name, plain);
        assert_string_equal(arena_text_n(&scratch_arena, p->name, strcspn(p->name, "-")), plain);
        if (p->generic)
            assert_int_equal(processor_by_name(p->generic)->major, p->major);
    }
}

TEST(only_whole_names_match) {
    assert_string_equal(processor_by_name("Polaris10")->name, "gfx803");
    assert_null(processor_by_name("polaris"));
    assert_null(processor_by_name(""));
    assert_null(processor_by_mach(0));
    assert_null(processor_by_version(9, 0, 1));
}

static void compare_with_llvm(const char *name, const Processor *p) {
    run_tool(arena_printf(
        &scratch_arena,
        "llc-22 -mtriple=amdgcn-amd-amdhsa -mcpu=%s --amdhsa-code-object-version=6 -filetype=obj k.ll -o k.o",
        name));
    Bytes object = scratch_read("k.o");
    uint32_t flags = load_u32(object.data + offsetof(Elf64_Ehdr, e_flags));
    assert_int_equal(p->mach, flags & 0xff);
    assert_int_equal(!!(p->flags & PROCESSOR_GENERIC), flags >> 24);
    assert_true(
        bytes_contain(object, p->flags & PROCESSOR_WAVE32 ? ".wavefront_size\x20" : ".wavefront_size\x40"));
    // See the table on why gfx125x differs from its header.
    assert_int_equal(!!(p->flags & PROCESSOR_XNACK), !text_starts_with(name, "gfx125") && (flags & 0x300));
    assert_int_equal(!!(p->flags & PROCESSOR_SRAMECC), !!(flags & 0xc00));
}

TEST(rows_agree_with_llvm_22) {
    scratch_write("k.ll", "define amdgpu_kernel void @k() { ret void }\n");
    const Processor *p;
    for (size_t i = 0; (p = processor_at(i)); i++) {
        if (!llvm_22_knows(p->name))
            continue;
        StrList names = {0};
        strlist_add(&names, p->name);
        strlist_split(&names, p->aliases, " ");
        for (size_t j = 0; j < names.count; j++)
            compare_with_llvm(names.items[j], p);
        strlist_free(&names);
    }
}

// The flags are those of clang 23's files, and for gfx1250-strict those that LLVM's own tests expect.
// The families are from GCNProcessors.td.
TEST(later_rows_agree_with_llvm_main) {
    static const struct {
        const char *name;
        uint32_t flags;
        const char *generic;
    } cases[] = {
        {"gfx1154", 0x57, "gfx11-generic"},    {"gfx1170", 0x5d, "gfx11-7-generic"},
        {"gfx1171", 0x5e, "gfx11-7-generic"},  {"gfx1172", 0x5c, "gfx11-7-generic"},
        {"gfx1250", 0x549, "gfx12-5-generic"}, {"gfx1251", 0x55a, "gfx12-5-generic"},
        {"gfx1310", 0x50, "gfx13-generic"},    {"gfx1250-strict", 0x4eb, NULL},
        {"gfx11-7-generic", 0x1000062, NULL},  {"gfx12-5-generic", 0x100055b, NULL},
        {"gfx13-generic", 0x1000063, NULL},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Processor *p = processor_by_mach(cases[i].flags & 0xff);
        assert_non_null(p);
        assert_string_equal(p->name, cases[i].name);
        assert_int_equal(p->flags, PROCESSOR_WAVE32 | (cases[i].flags & 0xc00 ? PROCESSOR_SRAMECC : 0) |
                                       (cases[i].flags >> 24 ? PROCESSOR_GENERIC : 0));
        if (cases[i].generic)
            assert_string_equal(p->generic, cases[i].generic);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_row_is_found_by_its_keys),
        cmocka_unit_test(only_whole_names_match),
        cmocka_unit_test(rows_agree_with_llvm_22),
        cmocka_unit_test(later_rows_agree_with_llvm_main),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
