#include "unit.h"

#include "harness/data/array.h"

TEST(numbers_give_their_bits_and_print_back) {
    static const struct {
        ScalarType type;
        const char *text;
        uint64_t bits;
    } cases[] = {
        {SCALAR_I8, "-128", 0x80},
        {SCALAR_I32, "0xffffffff", 0xffffffff},
        {SCALAR_U32, "-1", 0xffffffff},
        {SCALAR_I16, "+010", 8},
        {SCALAR_I64, "-9223372036854775808", 1ULL << 63},
        {SCALAR_U64, "18446744073709551615", UINT64_MAX},
        {SCALAR_F32, "0.1", 0x3dcccccd},
        {SCALAR_F32, "-0", 0x80000000},
        {SCALAR_F32, "0x1p-149", 1},
        {SCALAR_F32, "-NaN", 0xffc00000},
        {SCALAR_F32, "+Infinity", 0x7f800000},
        {SCALAR_F16, "65504", 0x7bff},
        {SCALAR_F16, "-INF", 0xfc00},
        {SCALAR_F16, "0.1", 0x2e66},
        {SCALAR_F64, "0.1", 0x3fb999999999999a},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error err;
        uint8_t first[8] = {0};
        uint8_t second[8] = {0};
        Buffer text = {0};
        assert_true(scalar_parse(first, cases[i].type, cases[i].text, &err));
        assert_int_equal(load_u64(first), cases[i].bits);
        scalar_add_text(&text, cases[i].type, first);
        assert_true(scalar_parse(second, cases[i].type, buffer_text(&text), &err));
        assert_int_equal(load_u64(second), cases[i].bits);
        buffer_free(&text);
    }
}

TEST(bad_numbers_are_refused) {
    static const struct {
        ScalarType type;
        const char *text, *cause;
    } cases[] = {
        {SCALAR_U8, "256", "does not fit"},
        {SCALAR_I8, "-129", "does not fit"},
        {SCALAR_U64, "18446744073709551616", "does not fit"},
        {SCALAR_F32, "1e39", "does not fit"},
        {SCALAR_F16, "65520", "does not fit"},
        {SCALAR_I32, "1.5", "not an integer"},
        {SCALAR_I32, "--1", "not an integer"},
        {SCALAR_I32, "", "not an integer"},
        {SCALAR_F64, "1,5", "not a number"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error err;
        uint8_t value[8];
        assert_false(scalar_parse(value, cases[i].type, cases[i].text, &err));
        assert_contains(err.message, cases[i].cause);
    }
}

TEST(types_have_several_spellings) {
    ElementType type;
    assert_true(element_type_parse(&type, "ushort3"));
    assert_int_equal(element_size(type), 8);
    assert_true(element_type_parse(&type, "float16") && type.scalar == SCALAR_F32 && type.width == 16);
    assert_true(element_type_parse(&type, "float64") && type.scalar == SCALAR_F64 && type.width == 1);
    assert_true(element_type_parse(&type, "unsigned int") && type.scalar == SCALAR_U32);
    assert_false(element_type_parse(&type, "float5"));
}

static Buffer npy_file(const char *type, const char *order, const char *shape, const char *data) {
    Buffer file = {0};
    buffer_add(&file, "\x93NUMPY\1\0\x76\0", 10);
    buffer_printf(&file, "{'descr': %s, 'fortran_order': %s, 'shape': %s, }", type, order, shape);
    buffer_printf(&file, "%*s\n%s", (int)(127 - file.size), "", data);
    return file;
}

TEST(fortran_order_and_big_endian_are_converted) {
    Buffer file = npy_file("'>i2'", "True", "(2, 3)", "AaDdBbEeCcFf");
    Buffer expected = npy_file("'<i2'", "False", "(2, 3)", "aAbBcCdDeEfF");
    Buffer written = {0};
    Array array;
    Error err;
    assert_true(npy_read(&array, buffer_bytes(&file), &err) && npy_write(&written, &array, &err));
    assert_true(bytes_equal(buffer_bytes(&written), buffer_bytes(&expected)));
    buffer_free(&array.data);
    for (size_t size = 0; size < file.size; size++)
        assert_false(npy_read(&array, (Bytes){file.data, size}, &err));
    buffer_free(&file);
    buffer_free(&expected);
    buffer_free(&written);
}

TEST(bad_arrays_are_refused) {
    static const char *const cases[][3] = {
        {"'<c8'", "(1,)", "complex"},          {"'|O'", "(1,)", "Python objects"},
        {"[('a', '<f4')]", "(1,)", "records"}, {"'<f4'", "(3,)", "needs 12 bytes"},
        {"'<f4'", "(-1,)", "no valid shape"},  {"'<f4'", "(4294967296, 4294967296)", "too large"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Buffer file = npy_file(cases[i][0], "False", cases[i][1], "12345678");
        Array array;
        Error err;
        assert_false(npy_read(&array, buffer_bytes(&file), &err));
        assert_contains(err.message, cases[i][2]);
        buffer_free(&file);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_give_their_bits_and_print_back),
        cmocka_unit_test(bad_numbers_are_refused),
        cmocka_unit_test(types_have_several_spellings),
        cmocka_unit_test(fortran_order_and_big_endian_are_converted),
        cmocka_unit_test(bad_arrays_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
