// Between a lane's texels and its data registers: filtering, dmask and D16.

#include "sim/image/texel_access.h"

#include "base/half.h"

static bool packs_halves(const TexelOperation *operation) {
    return texel_packs_halves(operation->flags, operation->generation);
}

static unsigned half_shift(const TexelOperation *operation, unsigned index) {
    return operation->flags & TEXEL_D16_HIGH ? 16 : index % 2 * 16;
}

static void put_value(uint32_t *data, const TexelAccess *access, unsigned index, uint32_t value) {
    const TexelOperation *operation = access->operation;
    if (operation->flags & TEXEL_D16)
        value = channel_narrow(value, &access->format);
    if (!packs_halves(operation)) {
        data[index] = value;
        return;
    }
    unsigned shift = half_shift(operation, index);
    bool clears = operation->flags & TEXEL_CLEARS_HALF && index % 2 == 0;
    data[index / 2] = (clears ? 0 : data[index / 2] & ~(0xffffU << shift)) | value << shift;
}

static uint32_t get_value(const uint32_t *data, const TexelAccess *access, unsigned index) {
    const TexelOperation *operation = access->operation;
    uint32_t value = packs_halves(operation) ? data[index / 2] >> half_shift(operation, index) : data[index];
    return operation->flags & TEXEL_D16 ? channel_widen((uint16_t)value, &access->format) : value;
}

// Without a sampler the border is transparent.
static Channels read_tap(const TexelAccess *access, const Tap *tap, const uint8_t *texel) {
    if (tap->is_inside)
        return texel_decode(texel, &access->format);
    Channels colour = {{0}};
    Border border = access->sampler.border;
    for (unsigned i = 0; i < 4; i++)
        if (border == BORDER_WHITE || (border == BORDER_BLACK && i == access->image.border_alpha))
            colour.at[i] = channel_one(&access->format);
    return colour;
}

// Sampling flushes denormals, and loading does not.
static Channels sample_tap(const TexelAccess *access, const Tap *tap, const uint8_t *texel) {
    const uint32_t sign = 0x80000000;
    const uint32_t exponent = 0x7f800000;
    Channels channels = read_tap(access, tap, texel);
    for (unsigned i = 0; i < 4 && access->format.number == NUMBER_FLOAT; i++)
        if (!(channels.at[i] & exponent))
            channels.at[i] &= sign;
    return channels;
}

static Channels filter(const TexelAccess *access, const Footprint *footprint, const uint8_t *const *texels) {
    if (footprint->count == 1)
        return sample_tap(access, footprint->taps, texels[0]);
    double sums[4] = {0};
    for (unsigned tap = 0; tap < footprint->count; tap++) {
        Channels channels = sample_tap(access, &footprint->taps[tap], texels[tap]);
        for (unsigned i = 0; i < 4; i++)
            sums[i] += footprint->taps[tap].weight * float_of_bits(channels.at[i]);
    }
    Channels result;
    for (unsigned i = 0; i < 4; i++)
        result.at[i] = float_bits((float)sums[i]);
    return result;
}

static Channels gather(const TexelAccess *access, const Footprint *footprint, const uint8_t *const *texels) {
    Channels result;
    for (unsigned tap = 0; tap < 4; tap++) {
        Channels stored = sample_tap(access, &footprint->taps[tap], texels[tap]);
        result.at[tap] = swizzle_apply(access->swizzle, stored, &access->format)
                             .at[__builtin_ctz(access->operation->dmask)];
    }
    return result;
}

// The texel's bytes as they are.
static Channels read_packed(const TexelAccess *access, const Tap *tap, const uint8_t *texel) {
    Channels words = {{0}};
    unsigned size = tap->is_inside ? access->format.size : 0;
    if (size == 0)
        return words;
    if (access->operation->flags & TEXEL_SIGNED && size < 4 && texel[size - 1] & 0x80)
        words.at[0] = UINT32_MAX;
    memcpy(words.at, texel, size);
    return words;
}

// Width, height, depth and levels. An array's layers follow its last axis.
static Channels describe(const ImageResource *image, bool has_level) {
    const uint32_t *size = image->size;
    if (!has_level || image->format.layout == LAYOUT_NONE)
        return (Channels){{0, 0, 0, image->format.layout != LAYOUT_NONE}};
    return (Channels){{size[0], size[image->dim == DIM_1D_ARRAY ? 2 : 1], size[2], 1}};
}

static Channels result_of(const TexelAccess *access, const Footprint *footprint,
                          const uint8_t *const *texels) {
    switch (access->operation->action) {
    case TEXEL_RESINFO: return describe(&access->image, footprint->count == 0);
    case TEXEL_GATHER: return gather(access, footprint, texels);
    case TEXEL_SAMPLE:
        return swizzle_apply(access->swizzle, filter(access, footprint, texels), &access->format);
    default:
        return access->operation->flags & TEXEL_PACKED
                   ? read_packed(access, footprint->taps, texels[0])
                   : swizzle_apply(access->swizzle, read_tap(access, footprint->taps, texels[0]),
                                   &access->format);
    }
}

void texel_access_load(uint32_t data[MOST_DATA_WORDS], const TexelAccess *access, const Footprint *footprint,
                       const uint8_t *const texels[MOST_TAPS]) {
    Channels result = result_of(access, footprint, texels);
    for (unsigned i = 0, index = 0; i < 4; i++)
        if (access->operation->action == TEXEL_GATHER || access->operation->dmask >> i & 1)
            put_value(data, access, index++, result.at[i]);
}

// A store writes the whole texel. The channels that it does not give are zero, and from gfx12 its first.
void texel_access_store(uint8_t texel[LARGEST_TEXEL], const TexelAccess *access,
                        const uint32_t data[MOST_DATA_WORDS]) {
    const TexelOperation *operation = access->operation;
    uint32_t missing = operation->generation >= 12 ? get_value(data, access, 0) : 0;
    Channels given;
    for (unsigned i = 0, index = 0; i < 4; i++)
        given.at[i] = operation->dmask >> i & 1 ? get_value(data, access, index++) : missing;
    Channels stored = swizzle_undo(access->swizzle, given);
    if (operation->flags & TEXEL_BUFFER && access->swizzle.from[3] == SELECT_1)
        stored.at[3] = channel_one(&access->format);
    if (operation->flags & TEXEL_PACKED)
        memcpy(texel, given.at, access->format.size);
    else
        texel_encode(texel, stored, &access->format);
}
