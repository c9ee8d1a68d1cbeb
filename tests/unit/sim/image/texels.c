// Formats and footprints that no runtime makes. The codes and rules are those of AMD's manuals.
#include "unit.h"

#include "base/bytes.h"
#include "base/half.h"
#include "sim/image/texel_access.h"

static TexelFormat format_of(TexelLayout layout, TexelNumber number) {
    TexelFormat format;
    Error err;
    assert_true(texel_format_of_pair(&format, layout, number, &err));
    return format;
}

TEST(each_generation_has_its_codes) {
    static const struct {
        TexelLayout layout;
        TexelNumber number;
        unsigned codes[2];
    } rows[] = {
        {LAYOUT_8, NUMBER_SINT, {6, 6}},
        {LAYOUT_16_16, NUMBER_UNORM, {23, 23}},
        {LAYOUT_11_11_10, NUMBER_FLOAT, {43, 31}},
        {LAYOUT_10_10_10_2, NUMBER_UINT, {48, 34}},
        {LAYOUT_32_32_32_32, NUMBER_FLOAT, {77, 63}},
        {LAYOUT_4_4_4_4, NUMBER_UNORM, {136, 71}},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        TexelFormat expected = format_of(rows[i].layout, rows[i].number);
        TexelFormat found;
        Error err;
        for (unsigned generation = 10; generation <= 12; generation++) {
            assert_int_equal(texel_format_code(&expected, generation), rows[i].codes[generation > 10]);
            assert_true(texel_format_of_code(&found, rows[i].codes[generation > 10], generation, &err));
            assert_memory_equal(&found, &expected, sizeof found);
        }
    }
}

TEST(reserved_and_compressed_codes_are_refused) {
    TexelFormat format;
    Error err;
    assert_false(texel_format_of_code(&format, 30, 10, &err));
    assert_false(texel_format_of_code(&format, 169, 10, &err));
    assert_contains(err.message, "169");
}

static uint32_t encoded(TexelLayout layout, float x, float y, float z) {
    TexelFormat format = format_of(layout, NUMBER_FLOAT);
    uint8_t texel[LARGEST_TEXEL] = {0};
    texel_encode(texel, (Channels){{float_bits(x), float_bits(y), float_bits(z)}}, &format);
    return load_u32(texel);
}

TEST(narrow_floats_are_cut_off) {
    assert_int_equal(encoded(LAYOUT_16_16, 0x1.ffffp0F, -1e9F, 0), 0xfbff3fff);
    assert_int_equal(encoded(LAYOUT_10_11_11, 0x1.ffffp0F, -1, INFINITY), 0x3ff | 0x3e0U << 22);
}

TEST(a_store_fills_missing_channels_by_generation) {
    for (unsigned generation = 11; generation <= 12; generation++) {
        TexelOperation operation = {.action = TEXEL_STORE, .generation = generation, .dmask = 5};
        TexelAccess access = {.operation = &operation,
                              .format = format_of(LAYOUT_8_8_8_8, NUMBER_UINT),
                              .swizzle = {{SELECT_X, SELECT_Y, SELECT_Z, SELECT_W}}};
        uint8_t texel[LARGEST_TEXEL];
        texel_access_store(texel, &access, (const uint32_t[MOST_DATA_WORDS]){1, 2});
        assert_int_equal(load_u32(texel), generation == 11 ? 0x00020001 : 0x01020101);
    }
}

TEST(a_high_half_keeps_the_low_one_unless_sram_has_ecc) {
    for (unsigned clears = 0; clears < 2; clears++) {
        TexelOperation operation = {.flags = TEXEL_D16 | TEXEL_D16_HIGH | (clears ? TEXEL_CLEARS_HALF : 0),
                                    .generation = 9,
                                    .dmask = 1};
        TexelAccess access = {
            .operation = &operation, .format = format_of(LAYOUT_8, NUMBER_SINT), .swizzle = {{SELECT_X}}};
        uint32_t data[MOST_DATA_WORDS] = {0x12345678};
        const uint8_t *texels[MOST_TAPS] = {&(uint8_t){0xfe}};
        texel_access_load(data, &access, &(Footprint){{{.is_inside = true}}, 1}, texels);
        assert_int_equal(data[0], clears ? 0xfffe0000 : 0xfffe5678);
    }
}

// In a row of four bytes. -1 is the border.
static int nearest(Wrap wrap, float x, bool truncates) {
    ImageResource image = {.format = format_of(LAYOUT_8, NUMBER_UINT), .size = {4, 1, 1}, .pitch = 4};
    Footprint footprint;
    footprint_of_sample(&footprint, &image, &(SamplerResource){.wrap = {wrap}, .truncates = truncates},
                        &(SamplePoint){.at = {x}});
    return footprint.taps[0].is_inside ? (int)footprint.taps[0].address : -1;
}

TEST(coordinates_wrap_and_round) {
    assert_int_equal(nearest(WRAP_MIRROR_ONCE_EDGE, -1.5F, false), 1);
    assert_int_equal(nearest(WRAP_MIRROR_ONCE_EDGE, -9, false), 3);
    assert_int_equal(nearest(WRAP_MIRROR_ONCE_BORDER, -9, false), -1);
    assert_int_equal(nearest(WRAP_EDGE, INFINITY, false), 3);
    assert_int_equal(nearest(WRAP_EDGE, NAN, false), 0);
    assert_int_equal(nearest(WRAP_EDGE, 1.999F, false), 2);
    assert_int_equal(nearest(WRAP_EDGE, 1.999F, true), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_generation_has_its_codes),
        cmocka_unit_test(reserved_and_compressed_codes_are_refused),
        cmocka_unit_test(narrow_floats_are_cut_off),
        cmocka_unit_test(a_store_fills_missing_channels_by_generation),
        cmocka_unit_test(a_high_half_keeps_the_low_one_unless_sram_has_ecc),
        cmocka_unit_test(coordinates_wrap_and_round),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
