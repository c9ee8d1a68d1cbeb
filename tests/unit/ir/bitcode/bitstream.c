#include "scratch.h"

#include "ir/bitcode/bitstream.h"

enum { TAG_WIDTH = 3 };

// An abbreviation for code 5 with an array of fixed-width elements, and a record of two of them.
static bool read_array_of(BitEntry *record, uint32_t width, Error *err) {
    const uint32_t fields[][2] = {
        {2, TAG_WIDTH}, {3, 5},     {1, 1},         {5, 8}, {0, 1},     {3, 3},     {0, 1},
        {1, 3},         {width, 5}, {4, TAG_WIDTH}, {2, 6}, {7, width}, {9, width}, {0, 32},
    };
    Buffer stream = {0};
    BitWriter writer = {.out = &stream};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        bit_writer_copy(&writer, (Bytes){(const uint8_t *)fields[i], sizeof(uint32_t)}, 0, fields[i][1]);
    bit_writer_align(&writer);
    BitReader reader = {.stream = buffer_bytes(&stream), .width = TAG_WIDTH};
    assert_true(bit_reader_next(record, &reader, err));
    assert_int_equal(record->kind, BIT_ENTRY_ABBREVIATION);
    bool ok = bit_reader_next(record, &reader, err);
    buffer_free(&stream);
    return ok;
}

TEST(the_elements_of_an_array_must_take_bits) {
    BitEntry record;
    Error err;
    assert_true(read_array_of(&record, 4, &err));
    assert_int_equal(record.id, 5);
    assert_memory_equal(record.fields, ((uint64_t[]){7, 9, 0}), 3 * sizeof(uint64_t));
    assert_false(read_array_of(&record, 0, &err));
    assert_contains(err.message, "damaged");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_elements_of_an_array_must_take_bits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
