#include "llvm_tools.h"

#include "format/processor.h"

#include <elf.h>

TEST(every_row_is_found_by_its_keys) {
    const Processor *p;
    for (size_t i = 0; (p = processor_at(i)); i++) {
        assert_ptr_equal(processor_by_name(p->name), p);
        assert_ptr_equal(processor_by_mach(p->mach), p);
        if (p->flags & PROCESSOR_GENERIC)
            continue;
        assert_ptr_equal(processor_by_version(p->major, p->minor, p->stepping), p);
        assert_string_equal(p->name,
                            arena_printf(&scratch_arena, "gfx%d%d%x", p->major, p->minor, p->stepping));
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
    // See the table on why these differ from the header.
    bool takes_features = !text_starts_with(name, "gfx125");
    assert_int_equal(!!(p->flags & PROCESSOR_XNACK), takes_features && (flags & 0x300));
    assert_int_equal(!!(p->flags & PROCESSOR_SRAMECC), takes_features && (flags & 0xc00));
}

TEST(rows_agree_with_llvm_22) {
    scratch_write("k.ll", "define amdgpu_kernel void @k() { ret void }\n");
    const Processor *p;
    for (size_t i = 0; (p = processor_at(i)); i++) {
        if (text_equal(p->name, "gfx940") || text_equal(p->name, "gfx941")) // gone from LLVM 22
            continue;
        StrList names = {0};
        strlist_add(&names, p->name);
        strlist_split(&names, p->aliases, " ");
        for (size_t j = 0; j < names.count; j++)
            compare_with_llvm(names.items[j], p);
        strlist_free(&names);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_row_is_found_by_its_keys),
        cmocka_unit_test(only_whole_names_match),
        cmocka_unit_test(rows_agree_with_llvm_22),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
