// The expected figures are the "; Occupancy:" comments in LLVM 22's assembly.
#include "llvm_tools.h"

#include "format/object/occupancy.h"

typedef struct {
    unsigned group_size, lds;
    const char *last_register; // the highest that the kernel uses
    const char *attribute;
} Shape;

static Error err;

static void add_kernel(Buffer *module, Shape shape) {
    size_t id = module->size;
    buffer_printf(module,
                  "define amdgpu_kernel void @k%zu() \"amdgpu-flat-work-group-size\"=\"%u,%u\" "
                  "\"amdgpu-lds-size\"=\"%u\" \"amdgpu-agpr-alloc\"=\"%s\" %s {\n"
                  "  call void asm sideeffect \"\", \"~{%s}\"()\n  ret void\n}\n",
                  id, shape.group_size, shape.group_size, shape.lds,
                  *shape.last_register == 'a' ? "256" : "0", shape.attribute ? shape.attribute : "",
                  shape.last_register);
}

// Leaves the assembly in k.s. Frees the module.
static void build(Metadata *metadata, CodeObject *object, Buffer *module, const char *cpu,
                  const char *features) {
    scratch_write("k.ll", buffer_text(module));
    buffer_free(module);
    const char *llc = arena_printf(
        &scratch_arena, "llc-22 -mtriple=amdgcn-amd-amdhsa -mcpu=%s -mattr=%s k.ll", cpu, features);
    run_tool(arena_printf(&scratch_arena, "%s -o k.s", llc));
    run_tool(arena_printf(&scratch_arena, "%s -filetype=obj -o k.o", llc));
    assert_true(code_object_read(object, scratch_read("k.o"), &err));
    if (!metadata_read(metadata, object, &err))
        fail_msg("%s", err.message);
}

static void add_sweep(Buffer *module, bool has_agprs) {
    static const char *const registers[] = {"v23",  "v24",  "v47",  "v48", "v63", "v64", "v84", "v96", "v127",
                                            "v128", "v168", "v255", "s46", "s62", "s73", "s78", "s86", "s95"};
    static const unsigned group_sizes[] = {32, 64, 128, 192, 448, 1024};
    static const unsigned lds_sizes[] = {0, 2100, 6500, 13000, 32768};
    for (size_t i = 0; i < COUNT_OF(registers); i++)
        add_kernel(module, (Shape){256, 0, registers[i], NULL});
    for (size_t i = 0; i < COUNT_OF(group_sizes); i++)
        for (size_t j = 0; j < COUNT_OF(lds_sizes); j++)
            add_kernel(module, (Shape){group_sizes[i], lds_sizes[j], "v1", NULL});
    add_kernel(module, (Shape){64, 0, "v1", "\"amdgpu-waves-per-eu\"=\"4,4\""});
    if (has_agprs)
        add_kernel(module, (Shape){256, 0, "a100", NULL});
}

static unsigned count_disagreements(const char *cpu, const char *features) {
    Buffer module = {0};
    add_sweep(&module, strstr("gfx908 gfx90a gfx942 gfx950", cpu) != NULL);
    Metadata metadata;
    CodeObject object;
    build(&metadata, &object, &module, cpu, features);
    assert_true(metadata.kernel_count > 0);
    const char *assembly = (const char *)scratch_read("k.s").data;
    unsigned count = 0;
    for (size_t i = 0; i < metadata.kernel_count; i++) {
        assembly = strstr(assembly, "; Occupancy: ");
        assert_non_null(assembly);
        assembly += strlen("; Occupancy: ");
        unsigned long expected = strtoul(assembly, NULL, 10);
        const Kernel *kernel = &metadata.kernels[i];
        Occupancy got = occupancy_of(kernel, &object);
        if (got.waves != expected) {
            print_error("%s %s, group %u, LDS %u, %u VGPRs, %u SGPRs: %u (%s), but LLVM says %lu\n", cpu,
                        features, kernel->max_group_size, kernel->lds_size, kernel->vgprs, kernel->sgprs,
                        got.waves, got.limit, expected);
            count++;
        }
    }
    metadata_free(&metadata);
    return count;
}

TEST(every_processor_agrees_with_llvm) {
    unsigned count = 0;
    const Processor *processor;
    for (size_t i = 0; (processor = processor_at(i)); i++)
        if (llvm_22_knows(processor->name))
            count += count_disagreements(processor->name, "");
    assert_int_equal(count, 0);
}

TEST(wave64_and_cu_mode_agree_with_llvm) {
    static const char *const cpus[] = {"gfx1010", "gfx1030", "gfx1100", "gfx1201"};
    static const char *const modes[] = {"+wavefrontsize64", "+cumode", "+wavefrontsize64,+cumode"};
    unsigned count = 0;
    for (size_t i = 0; i < COUNT_OF(cpus); i++)
        for (size_t j = 0; j < COUNT_OF(modes); j++)
            count += count_disagreements(cpus[i], modes[j]);
    assert_int_equal(count, 0);
}

// The figures are clang 23's, but for two. gfx1250-strict has gfx1250's resources. gfx13's are worked out
// from the 1,024 VGPRs and the 192 KB of LDS for four SIMDs that LLVM's main branch gives it.
TEST(later_processors_agree_with_llvm_main) {
    static const Kernel kernels[] = {
        {.symbol = "", .wave_size = 32, .max_group_size = 256, .vgprs = 65},
        {.symbol = "", .wave_size = 32, .max_group_size = 256, .vgprs = 129},
        {.symbol = "", .wave_size = 32, .max_group_size = 128, .lds_size = 32768},
    };
    static const struct {
        const char *name;
        unsigned waves[COUNT_OF(kernels)];
    } cases[] = {
        {"gfx1154", {12, 7, 4}},          {"gfx1170", {12, 7, 4}},         {"gfx1171", {12, 7, 4}},
        {"gfx1172", {12, 7, 4}},          {"gfx11-7-generic", {12, 7, 4}}, {"gfx1250-strict", {12, 7, 10}},
        {"gfx12-5-generic", {12, 7, 10}}, {"gfx1310", {12, 7, 6}},         {"gfx13-generic", {12, 7, 6}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        CodeObject object = {.target.processor = processor_by_name(cases[i].name)};
        for (size_t j = 0; j < COUNT_OF(kernels); j++)
            assert_int_equal(occupancy_of(&kernels[j], &object).waves, cases[i].waves[j]);
    }
}

// gfx13's descriptor reads as that of gfx12 in CU mode, whichever mode it was built for.
TEST(gfx13_is_taken_to_pair_its_units) {
    Buffer module = {0};
    add_kernel(&module, (Shape){64, 65536, "v1", NULL});
    Metadata metadata;
    CodeObject object;
    build(&metadata, &object, &module, "gfx1201", "+cumode");
    object.target.processor = processor_by_name("gfx1310");
    // Three groups of two waves on four SIMDs. One unit alone would hold one group.
    assert_int_equal(occupancy_of(metadata.kernels, &object).waves, 2);
    metadata_free(&metadata);
}

TEST(the_limit_is_named) {
    static const struct {
        Shape shape;
        const char *limit;
    } cases[] = {
        {{256, 0, "v1", NULL}, "hardware"},    {{256, 0, "v100", NULL}, "vgprs"},
        {{256, 0, "s95", NULL}, "sgprs"},      {{256, 32768, "v1", NULL}, "lds"},
        {{1024, 4, "v1", NULL}, "group size"},
    };
    Buffer module = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        add_kernel(&module, cases[i].shape);
    Metadata metadata;
    CodeObject object;
    build(&metadata, &object, &module, "gfx906", "");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(occupancy_of(&metadata.kernels[i], &object).limit, cases[i].limit);
        assert_int_equal(occupancy_of(&metadata.kernels[i], &object).most_waves, 10);
    }
    object.target.processor = NULL;
    assert_int_equal(occupancy_of(metadata.kernels, &object).waves, 0);
    assert_string_equal(occupancy_of(metadata.kernels, &object).limit, "");
    metadata_free(&metadata);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_processor_agrees_with_llvm),
        cmocka_unit_test(wave64_and_cu_mode_agree_with_llvm),
        cmocka_unit_test(later_processors_agree_with_llvm_main),
        cmocka_unit_test(gfx13_is_taken_to_pair_its_units),
        cmocka_unit_test(the_limit_is_named),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
