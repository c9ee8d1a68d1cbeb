#include "llvm_tools.h"

#include "format/object/descriptor.h"
#include "format/object/metadata.h"

#include <elf.h>
#include <stdio.h>

static Error err;
static CodeObject object;
static Metadata metadata;

static const char sample[] =
    "typedef float float3 __attribute__((ext_vector_type(3)));\n"
    "__attribute__((reqd_work_group_size(8, 4, 2)))\n"
    "kernel void k(char c, global const float *in, float3 v,\n"
    "              local long *shared, read_only image2d_t image, global volatile int *out) {\n"
    "    local volatile int tile[100];\n"
    "    tile[c] = *in;\n"
    "    *out = tile[*out] + *(constant int *)__builtin_amdgcn_implicitarg_ptr();\n"
    "}\n";

static bool try_read(Bytes bytes) {
    metadata_free(&metadata);
    return code_object_read(&object, bytes, &err) && metadata_read(&metadata, &object, &err);
}

static void must_read(Bytes bytes) {
    if (!try_read(bytes))
        fail_msg("%s", err.message);
}

// The layout follows from OpenCL's sizes and alignments.
static void assert_sample_arguments(const Kernel *kernel) {
    static const struct {
        const char *kind, *type_name, *address_space, *access;
        uint32_t offset, size;
    } expected[] = {
        {"by_value", "char", "", "", 0, 1},
        {"global_buffer", "float*", "global", "", 8, 8},
        {"by_value", "float3", "", "", 16, 16},
        {"dynamic_shared_pointer", "long*", "local", "", 32, 4},
        {"image", "image2d_t", NULL, "read_only", 40, 8},
        {"global_buffer", "int*", "global", "", 48, 8},
    };
    assert_true(kernel->argument_count > COUNT_OF(expected));
    for (size_t i = 0; i < kernel->argument_count; i++)
        assert_int_equal(kernel->arguments[i].hidden, i >= COUNT_OF(expected));
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        const KernelArgument *argument = &kernel->arguments[i];
        assert_string_equal(argument->kind, expected[i].kind);
        assert_string_equal(argument->type_name, expected[i].type_name);
        if (expected[i].address_space) // an image's differs between LLVM releases
            assert_string_equal(argument->address_space, expected[i].address_space);
        assert_string_equal(argument->access, expected[i].access);
        assert_int_equal(argument->offset, expected[i].offset);
        assert_int_equal(argument->size, expected[i].size);
        assert_int_equal(argument->is_const, i == 1);
        assert_int_equal(argument->pointee_align, i == 3 ? 8 : 0);
    }
}

static void assert_sample(Bytes bytes, unsigned version) {
    must_read(bytes);
    assert_true(metadata.present);
    assert_contains(metadata.compiler, "clang version");
    assert_int_equal(metadata.kernel_count, 1);
    const Kernel *kernel = metadata.kernels;
    assert_string_equal(kernel->name, "k");
    assert_string_equal(kernel->symbol, version == 2 ? "k" : "k.kd");
    assert_string_equal(kernel->language, "OpenCL C");
    assert_memory_equal(kernel->required_group_size, ((uint32_t[]){8, 4, 2}), 3 * sizeof(uint32_t));
    assert_int_equal(kernel->max_group_size, 64);
    assert_int_equal(kernel->lds_size, 400);
    assert_sample_arguments(kernel);
    assert_int_equal(kernel_find_argument(kernel, "hidden_global_offset_y")->offset, version >= 5 ? 104 : 64);
    assert_null(kernel_find_argument(kernel, "sampler"));

    Descriptor descriptor;
    assert_true(descriptor_read(&descriptor, &object, kernel->symbol, &err));
    assert_int_equal(descriptor.lds_size, 400);
    assert_int_equal(descriptor.kernarg_size, version >= 5 ? 56 + 256 : 56 + 56);
    assert_int_equal(kernel->kernarg_size, descriptor.kernarg_size);
    assert_true(descriptor.properties & PROPERTY_KERNARG_POINTER);
    assert_false(descriptor_read(&descriptor, &object, "other.kd", &err));
    assert_contains(err.message, "no kernel descriptor 'other.kd'");
}

TEST(every_version_reads_alike_before_and_after_linking) {
    for (unsigned version = 2; version <= 6; version++) {
        assert_sample(compile(sample, "gfx900", version), version);
        run_tool("ld.lld-22 -shared k.o -o k.hsaco");
        assert_sample(scratch_read("k.hsaco"), version);
    }
}

TEST(the_notes_of_linked_objects_add_up) {
    for (unsigned version = 2; version <= 4; version += 2) {
        compile("kernel void a(void) {} kernel void b(int i) {}", "gfx900", version);
        assert_int_equal(rename("k.o", "first.o"), 0);
        scratch_write("k.ll", "define amdgpu_kernel void @c() { ret void }\n"
                              "!llvm.printf.fmts = !{!0}\n!0 = !{!\"1:1:4:i=%d\"}\n");
        run_tool(arena_printf(&scratch_arena,
                              "llc-15 -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -filetype=obj "
                              "--amdhsa-code-object-version=%u k.ll -o k.o",
                              version));
        run_tool("ld.lld-15 -shared first.o k.o -o k.hsaco");
        must_read(scratch_read("k.hsaco"));
        assert_int_equal(metadata.kernel_count, 3);
        assert_string_equal(metadata.kernels[0].name, "a");
        assert_string_equal(metadata.kernels[2].name, "c");
        assert_int_equal(metadata.printf_count, 1);
        assert_string_equal(metadata.printf_formats[0], "1:1:4:i=%d");
    }
}

// A code object that has a header and one note segment, whose content starts at 0x8c, or 0x88 in v2.
static bool try_note(Bytes content, bool v2) {
    Bytes owner = v2 ? (Bytes){(const uint8_t *)"AMD", 4} : (Bytes){(const uint8_t *)"AMDGPU\0", 8};
    Elf64_Ehdr header = {.e_ident = {0x7f, 'E', 'L', 'F', ELFCLASS64, ELFDATA2LSB, EV_CURRENT},
                         .e_version = EV_CURRENT,
                         .e_phoff = sizeof header,
                         .e_ehsize = sizeof header,
                         .e_phentsize = sizeof(Elf64_Phdr),
                         .e_phnum = 1};
    Elf64_Nhdr note = {v2 ? 4 : 7, (uint32_t)content.size, v2 ? 10 : 32};
    Elf64_Phdr segment = {.p_type = PT_NOTE,
                          .p_offset = sizeof header + sizeof segment,
                          .p_align = 4,
                          .p_filesz = sizeof note + owner.size + align_up(content.size, 4)};
    Buffer file = {0};
    buffer_add(&file, &header, sizeof header);
    buffer_add(&file, &segment, sizeof segment);
    buffer_add(&file, &note, sizeof note);
    buffer_add_bytes(&file, owner);
    buffer_add_bytes(&file, content);
    buffer_add_zeros(&file, 3);
    metadata_free(&metadata);
    bool ok = metadata_read(&metadata, &(CodeObject){.bytes = buffer_bytes(&file)}, &err);
    buffer_free(&file);
    return ok;
}

// In octal, as a hexadecimal escape would swallow the letters after it.
#define KERNELS "\201\256amdhsa.kernels"
#define ONE_ARGUMENT KERNELS "\221\204\245.name\241k\247.symbol\241s\265.kernarg_segment_size\10\245.args\221"
#define ARGUMENT_AT "\203\253.value_kind\241v\245.size\10\247.offset"
#define V2_ARGUMENTS "Kernels:\n- Name: k\n  CodeProps: {KernargSegmentSize: 8}\n  Args:\n  - "

TEST(lies_are_refused_with_offset_and_cause) {
    static const struct {
        bool v2;
        const char *content, *message;
    } cases[] = {
        {false, "", "the note ends"},
        {false, "\1", "0x8c: the note is not a MessagePack map"},
        {false, KERNELS "\335\377\377\377\377", "0x9c: a value claims more"},
        {false, KERNELS "\221\201\241a\337\177\377\377\377", "0xa0: a value claims more"},
        {false, KERNELS "\221\301", "0x9d: the byte 0xc1"},
        {false, KERNELS "\220\200", "0x9d: the note goes on"},
        {false, KERNELS "\221\200", "0x9d: kernel 0: it has no name"},
        {false, KERNELS "\221\201\245.name\1", ".name is not a text"},
        {false, ONE_ARGUMENT ARGUMENT_AT "\1", "kernel 'k': argument 0: its 8 bytes at 1 lie outside the 8"},
        {false, ONE_ARGUMENT ARGUMENT_AT "\377", ".offset is not an unsigned"},
        {true, "Kernels: 'a", "bad YAML"},
        {true, "Kernels: 3", "0x91: the kernels or printf formats are not a list"},
        {true, "a: &a [1]\nKernels: [*a]", "alias"},
        {true, "a: [[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[]]", "nested too deeply"},
        {true, V2_ARGUMENTS "{ValueKind: ByValue, Size: 4, Align: 0}",
         "0x93: kernel 'k': argument 0: its align"},
        {true, V2_ARGUMENTS "{ValueKind: ByValue, Size: 9, Align: 1}", "lie outside"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(try_note(bytes_of_text(cases[i].content), cases[i].v2));
        assert_contains(err.message, "damaged metadata at offset 0x");
        assert_contains(err.message, cases[i].message);
    }
}

TEST(a_huge_entry_is_refused_before_it_is_unpacked) {
    Buffer note = {0};
    buffer_add_text(&note, KERNELS "\221\335");
    buffer_add(&note, "\0\20\0\0", 4);
    buffer_add_zeros(&note, 1 << 20);
    assert_false(try_note(buffer_bytes(&note), false));
    assert_contains(err.message, "too many values");
    buffer_free(&note);
}

TEST(any_changed_byte_gives_an_error_or_a_sound_result) {
    for (unsigned version = 2; version <= 4; version += 2) {
        compile_kernel("gfx900", version);
        run_tool("ld.lld-15 -shared k.o -o k.hsaco");
        Bytes bytes = scratch_read("k.hsaco");
        size_t refused = 0;
        for (size_t i = 0; i < bytes.size; i++) {
            ((uint8_t *)bytes.data)[i] ^= 0x5d;
            refused += !try_read(bytes);
            for (size_t k = 0; k < metadata.kernel_count; k++) {
                const Kernel *kernel = &metadata.kernels[k];
                Descriptor descriptor;
                refused += !descriptor_read(&descriptor, &object, kernel->symbol, &err);
                for (size_t a = 0; a < kernel->argument_count; a++)
                    assert_true((uint64_t)kernel->arguments[a].offset + kernel->arguments[a].size <=
                                kernel->kernarg_size);
            }
            ((uint8_t *)bytes.data)[i] ^= 0x5d;
        }
        assert_true(refused > 0);
    }
}

TEST(hand_written_assembly_has_a_descriptor_and_no_metadata) {
    scratch_write("k.s", ".text\n.globl k\n.protected k\n.p2align 8\nk: s_endpgm\n.rodata\n.p2align 6\n"
                         ".amdhsa_kernel k\n.amdhsa_next_free_vgpr 24\n.amdhsa_next_free_sgpr 8\n"
                         ".amdhsa_accum_offset 12\n.amdhsa_private_segment_fixed_size 48\n"
                         ".amdhsa_user_sgpr_kernarg_segment_ptr 1\n.amdhsa_uses_dynamic_stack 1\n"
                         ".amdhsa_user_sgpr_kernarg_preload_length 3\n"
                         ".amdhsa_user_sgpr_kernarg_preload_offset 2\n.end_amdhsa_kernel\n");
    run_tool("llvm-mc-22 -triple=amdgcn-amd-amdhsa -mcpu=gfx942 -filetype=obj k.s -o k.o");
    run_tool(
        "ld.lld-22 -shared k.o -o k.hsaco --section-start=.text=0x10000 --section-start=.rodata=0x20000");
    must_read(scratch_read("k.hsaco"));
    assert_false(metadata.present);
    assert_string_equal(metadata.compiler, "");
    Descriptor descriptor;
    assert_true(descriptor_read(&descriptor, &object, "k.kd", &err));
    assert_true(descriptor.entry_offset == -0x10000);
    assert_int_equal(descriptor.scratch_size, 48);
    assert_int_equal(descriptor.rsrc1 & 0x3f, 24 / 8 - 1);
    assert_int_equal(descriptor.rsrc2 >> 1 & 0x1f, 2 + 3);
    assert_int_equal(descriptor.rsrc3 & 0x3f, 12 / 4 - 1);
    assert_int_equal(descriptor.properties, PROPERTY_KERNARG_POINTER | PROPERTY_DYNAMIC_STACK);
    assert_int_equal(descriptor.preload_count, 3);
    assert_int_equal(descriptor.preload_offset, 2);
    assert_false(descriptor_parse(&descriptor, (Bytes){object.bytes.data, 255}, 2, &err));
    assert_contains(err.message, "255 of 256 bytes");
    metadata_free(&metadata);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_version_reads_alike_before_and_after_linking),
        cmocka_unit_test(the_notes_of_linked_objects_add_up),
        cmocka_unit_test(lies_are_refused_with_offset_and_cause),
        cmocka_unit_test(a_huge_entry_is_refused_before_it_is_unpacked),
        cmocka_unit_test(any_changed_byte_gives_an_error_or_a_sound_result),
        cmocka_unit_test(hand_written_assembly_has_a_descriptor_and_no_metadata),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
