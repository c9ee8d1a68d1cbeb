#include "unit.h"

#include "format/spirv/spirv.h"

// clang-format off
static const uint32_t sample[] = {
    0x07230203, 0x10200, 0x6000e, 8, 0,    // version 1.2, by the translator, with IDs below 8
    0x20011, 6,                            //  5: OpCapability Kernel
    0x3000a, 0x5f565053, 0x58,             //  7: OpExtension "SPV_X"
    0x3000e, 2, 2,                         // 10: OpMemoryModel Physical64 OpenCL
    0x4000f, 6, 1, 'k',                    // 13: OpEntryPoint Kernel %1 "k"
    0x30005, 2, 'N',                       // 17: OpName %2 "N"
    0x40047, 2, 1, 9,                      // 20: OpDecorate %2 SpecId 9
    0x40015, 3, 64, 0,                     // 24: %3 = OpTypeInt 64 0
    0x50032, 3, 2, 0xfffffffb, 0xffffffff, // 28: %2 = OpSpecConstant %3 -5
    0x20013, 4,                            // 33: %4 = OpTypeVoid
    0x30021, 5, 4,                         // 35: %5 = OpTypeFunction %4
    0x50036, 4, 1, 0, 5,                   // 38: %1 = OpFunction %4 None %5
    0x200f8, 6,                            // 43: %6 = OpLabel
    0x100fd,                               // 45: OpReturn
    0x10038,                               // 46: OpFunctionEnd
};
// clang-format on

static Error err;

// Lasts until the next call.
static Bytes with_word(size_t at, uint32_t word) {
    static uint32_t words[COUNT_OF(sample)];
    memcpy(words, sample, sizeof sample);
    words[at] = word;
    return (Bytes){(const uint8_t *)words, sizeof words};
}

static void expect_sample(Bytes bytes) {
    SpirvModule module;
    assert_true(spirv_read(&module, bytes, &err));
    assert_int_equal(module.version.major * 10 + module.version.minor, 12);
    assert_int_equal(module.generator, 6);
    assert_string_equal(spirv_target_name(&module), "spirv64");
    assert_string_equal(spirv_capability_name(module.capabilities[0]).text, "Kernel");
    assert_string_equal(module.extensions.items[0], "SPV_X");
    assert_string_equal(module.kernels.items[0], "k");
    assert_int_equal(module.constant_count, 1);
    assert_int_equal(module.constants[0].id, 9);
    assert_string_equal(module.constants[0].name, "N");
    assert_string_equal(spirv_constant_type(&module.constants[0]).text, "i64");
    assert_string_equal(spirv_constant_value(&module.constants[0]).text, "-5");
    size_t count = 0;
    for (SpirvInstruction op = {0}; spirv_next(&op, &module);)
        count++;
    assert_int_equal(count, 14);
    assert_true(spirv_check(&module, (SpirvVersion){1, 2}, &err));
    assert_false(spirv_check(&module, (SpirvVersion){1, 1}, &err));
    assert_contains(err.message, "1.2 is too new");
    spirv_free(&module);
}

TEST(both_byte_orders_read_alike) {
    uint32_t swapped[COUNT_OF(sample)];
    for (size_t i = 0; i < COUNT_OF(sample); i++)
        swapped[i] = __builtin_bswap32(sample[i]);
    expect_sample((Bytes){(const uint8_t *)sample, sizeof sample});
    expect_sample((Bytes){(const uint8_t *)swapped, sizeof swapped});
}

TEST(each_fault_has_its_cause_and_a_next_step) {
    static const struct {
        uint32_t at, word;
        const char *cause;
    } cases[] = {
        {0, 0, "magic number"},
        {1, 0x10201, "not a version"},
        {3, 0xffffffff, "ID bound"},
        {5, 0x11, "length of 0"},
        {5, 0x10011, "too few operands"},
        {6, 1, "shader"},
        {6, 17, "capability: Pipes"},
        {6, 5568, "capability: SubgroupShuffleINTEL"},
        {6, 99999, "capability: number 99999"},
        {10, 0x30000, "0 OpMemoryModel"},
        {11, 1, "32-bit addressing"},
        {14, 5, "shader"},
        {15, 2, "has no function"},
        {16, 0x41414141, "string with no end"},
        {18, 8, "outside the module's bound"},
        {21, 3, "SpecId 9 is not on a scalar"},
        {26, 32, "SpecId 9 is not on a scalar"},
        {30, 3, "defines an ID again"},
        {45, 0x10038, "do not pair up"},
        {46, 0x20038, "cut short"},
        {46, 0x10000, "ends inside a function"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(spirv_check_bytes(with_word(cases[i].at, cases[i].word), &err));
        assert_contains(err.message, cases[i].cause);
        assert_true(*err.note);
    }
}

TEST(a_module_cut_anywhere_after_its_entry_point_is_invalid) {
    for (size_t size = 13 * 4 + 1; size < sizeof sample; size++) {
        assert_false(spirv_check_bytes((Bytes){(const uint8_t *)sample, size}, &err));
        assert_contains(err.message, "invalid SPIR-V module");
    }
}

TEST(any_flipped_bit_is_read_or_explained) {
    for (size_t bit = 0; bit < 8 * sizeof sample; bit++) {
        *err.message = '\0';
        if (!spirv_check_bytes(with_word(bit / 32, sample[bit / 32] ^ 1U << bit % 32), &err))
            assert_contains(err.message, "SPIR-V");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_byte_orders_read_alike),
        cmocka_unit_test(each_fault_has_its_cause_and_a_next_step),
        cmocka_unit_test(a_module_cut_anywhere_after_its_entry_point_is_invalid),
        cmocka_unit_test(any_flipped_bit_is_read_or_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
