#include "kernels.h"

#include "format/container/bundle_write.h"
#include "format/object/elf_file.h"

static uint64_t variable(Module *module, const char *name, uint64_t expected_size) {
    uint64_t address, size;
    must(module_find_variable(&address, &size, module, name, &err));
    assert_int_equal(size, expected_size);
    return address;
}

static void must_not_open(Buffer file, const char *message) {
    must_fail(module_open(device, buffer_bytes(&file), (PrintSink){0}, &err), message);
    buffer_free(&file);
}

TEST(variables_are_shared_with_the_host) {
    Module *module = load("k.hip", "",
                          BARE_HIP "namespace ns { __device__ int total = 5; }\n"
                                   "__device__ int zeros[3];\n"
                                   "__constant__ int step;\n"
                                   "__global__ void add() { ns::total += step; zeros[1]++; }\n");
    uint32_t step = 30;
    must(device_write(device, variable(module, "step", 4), (Bytes){(uint8_t *)&step, sizeof step}, &err));
    must(run(module, NULL, (Launch){ONE_ITEM}));
    uint64_t total = variable(module, "ns::total", 4), ignored;
    assert_words(total, 35);
    assert_words(variable(module, "zeros", 12), 0, 1, 0);
    must_fail(device_read(&ignored, device, total, 8, &err), "not inside one allocation or variable");
    must_fail(module_find_variable(&ignored, &ignored, module, "add", &err), "no variable 'add'");
    module_close(module);
    must_fail(device_read(&ignored, device, total, 4, &err), "not inside one allocation or variable");
}

TEST(kernels_are_found_by_name) {
    Module *module = load("k.hip", "",
                          BARE_HIP "template <class T> __global__ void scale(T *p) { *p *= 2; }\n"
                                   "template __global__ void scale(int *);\n"
                                   "template __global__ void scale(float *);\n"
                                   "extern \"C\" __global__ void plain() {}\n");
    const LoadedKernel *kernel = module_find_kernel(module, "scale<float>", &err);
    must(kernel);
    assert_string_equal(loaded_kernel_metadata(kernel)->name, "_Z5scaleIfEvPT_");
    must_fail(module_find_kernel(module, "scale", &err), "more than one kernel");
    assert_contains(err.note, "scale<int>");
    must_fail(module_find_kernel(module, NULL, &err), "more than one kernel");
    must_fail(module_find_kernel(module, "plian", &err), "no kernel 'plian'");
    assert_contains(err.note, "did you mean 'plain'?");
    module_close(module);
}

static const char pointers[] = BARE_HIP "__device__ int numbers[2] = {3, 4};\n"
                                        "__device__ int *second = &numbers[1];\n"
                                        "static __device__ int twice(int n) { return 2 * n; }\n"
                                        "__device__ int (*function)(int) = twice;\n"
                                        "__global__ void follow(int *out) { *out = function(*second); }\n";

TEST(pointers_in_data_are_relocated) {
    Module *module = load("k.hip", "", pointers);
    uint64_t out = new_words(1), second;
    must(device_read(&second, device, variable(module, "second", 8), sizeof second, &err));
    assert_int_equal(second, variable(module, "numbers", 8) + 4);
    must(run(module, "follow", (Launch){ONE_ITEM, ARGUMENTS(VALUE(out))}));
    assert_words(out, 8);
    module_close(module);
}

static Buffer with_relocation(Elf64_Rela relocation) {
    Buffer file = compile("k.hip", "", pointers);
    ElfFile elf;
    must(elf_file_open(&elf, buffer_bytes(&file), &err));
    const ElfSection *section = elf_file_section_of_type(&elf, SHT_RELA);
    assert_non_null(section);
    memcpy(file.data + section->header.sh_offset, &relocation, sizeof relocation);
    elf_file_close(&elf);
    return file;
}

TEST(bad_relocations_are_refused) {
    must_not_open(with_relocation((Elf64_Rela){.r_info = 99}), "unknown type 99");
    must_not_open(with_relocation((Elf64_Rela){.r_info = 4}), "R_AMDGPU_REL32");
    must_not_open(with_relocation((Elf64_Rela){.r_offset = UINT64_MAX - 3, .r_info = 3}),
                  "outside the segments");
    must_not_open(with_relocation((Elf64_Rela){.r_info = ELF64_R_INFO(5000, 3)}), "symbol 5000");
}

TEST(an_undefined_symbol_is_named) {
    must_not_open(compile("k.ll", "--allow-undefined",
                          "target triple = \"amdgcn-amd-amdhsa\"\n"
                          "@elsewhere = external addrspace(1) global i32\n"
                          "define amdgpu_kernel void @k() {\n"
                          "  store i32 1, ptr addrspace(1) @elsewhere\n"
                          "  ret void\n"
                          "}\n"),
                  "undefined symbol 'elsewhere'");
}

// Written by hand, since what a compiler makes of a constructor depends on its release.
static Buffer with_init_and_fini(const char *init_body) {
    Buffer source = {0};
    buffer_printf(&source,
                  "target triple = \"amdgcn-amd-amdhsa\"\n"
                  "@state = protected addrspace(1) global i32 1\n"
                  "@report = protected addrspace(1) global ptr addrspace(1) null\n"
                  "define amdgpu_kernel void @start() \"device-init\" {\n %s\n ret void\n}\n"
                  "define amdgpu_kernel void @stop() \"device-fini\" {\n"
                  "  %%out = load ptr addrspace(1), ptr addrspace(1) @report\n"
                  "  store i32 77, ptr addrspace(1) %%out\n"
                  "  ret void\n"
                  "}\n",
                  init_body);
    Buffer file = compile("k.ll", "", buffer_text(&source));
    buffer_free(&source);
    return file;
}

TEST(init_runs_on_opening_and_fini_on_closing) {
    Module *module =
        load_on(device, with_init_and_fini("atomicrmw add ptr addrspace(1) @state, i32 10 monotonic"));
    assert_words(variable(module, "state", 4), 11);
    must_fail(module_find_kernel(module, "start", &err), "no kernel 'start'");
    uint64_t out = new_words(1);
    must(device_write(device, variable(module, "report", 8), (Bytes){(uint8_t *)&out, sizeof out}, &err));
    module_close(module);
    assert_words(out, 77);
}

TEST(a_failing_init_fails_the_opening) {
    must_not_open(with_init_and_fini("store i32 1, ptr addrspace(1) inttoptr (i64 64 to ptr addrspace(1))"),
                  "a global constructor failed");
}

static void add_bundle(Buffer *out, const char *target, const char *source) {
    Buffer flags = {0};
    buffer_printf(&flags, "-mcpu=%s", target);
    Buffer object = compile("k.cl", buffer_text(&flags), source), bundle = {0};
    BundleInput input = {.content = buffer_bytes(&object)};
    must(target_parse(&input.target, target, &err) && bundle_write(&bundle, &input, 1, &err));
    buffer_add_bytes(out, buffer_bytes(&bundle));
    buffer_add_zeros(out, align_up(out->size, 4096) - out->size);
    buffer_free(&bundle);
    buffer_free(&object);
    buffer_free(&flags);
}

TEST(every_group_that_fits_is_loaded) {
    Buffer file = {0};
    add_bundle(&file, "gfx906", "kernel void first(global int *out) { out[0] = 1; }");
    add_bundle(&file, "gfx900", "kernel void foreign(global int *out) {}");
    add_bundle(&file, "gfx906", "kernel void last(global int *out) { out[1] = 2; }");
    Module *module = load_on(device, file);
    uint64_t out = new_words(2);
    must(run(module, "first", (Launch){ONE_ITEM, ARGUMENTS(VALUE(out))}));
    must(run(module, "last", (Launch){ONE_ITEM, ARGUMENTS(VALUE(out))}));
    assert_words(out, 1, 2);
    must_fail(module_find_kernel(module, "foreign", &err), "no kernel 'foreign'");
    assert_contains(err.note, "not loaded: gfx900");
    module_close(module);
}

TEST(a_file_with_nothing_for_the_device_says_why) {
    must_not_open(compile("k.cl", "-mcpu=gfx906:xnack+", "kernel void k() {}"),
                  "no code object fits gfx906:sramecc+:xnack-");
    assert_contains(err.note, "not loaded: gfx906:xnack+: ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(variables_are_shared_with_the_host),
        cmocka_unit_test(kernels_are_found_by_name),
        cmocka_unit_test(pointers_in_data_are_relocated),
        cmocka_unit_test(bad_relocations_are_refused),
        cmocka_unit_test(an_undefined_symbol_is_named),
        cmocka_unit_test(init_runs_on_opening_and_fini_on_closing),
        cmocka_unit_test(a_failing_init_fails_the_opening),
        cmocka_unit_test(every_group_that_fits_is_loaded),
        cmocka_unit_test(a_file_with_nothing_for_the_device_says_why),
    };
    return cmocka_run_group_tests(tests, kernels_start, kernels_end);
}
