#include "sim/image/texel_convert.h"

#include "base/half.h"

enum { HALF_SIGN = 0x8000, HALF_INFINITY = 0x7c00, HALF_MAGNITUDE_BITS = 15 };

static int64_t largest_of(unsigned bits) {
    return ((int64_t)1 << bits) - 1;
}

static int64_t as_signed(uint32_t field, unsigned bits) {
    return field > largest_of(bits - 1) ? field - ((int64_t)1 << bits) : field;
}

// NaN becomes 0.
static double limit(double value, double lowest, double highest) {
    return isnan(value) ? 0 : fmin(fmax(value, lowest), highest);
}

static double limit_unsigned(double value, unsigned bits) {
    return limit(value, 0, (double)largest_of(bits));
}

static double limit_signed(double value, unsigned bits) {
    return limit(value, (double)(-largest_of(bits - 1) - 1), (double)largest_of(bits - 1));
}

// A NaN keeps the top of its payload.
static uint16_t half_toward_zero(float value) {
    uint32_t bits = float_bits(value), payload = bits >> 13 & 0x3ff;
    if (isnan(value))
        return (uint16_t)((bits >> 16 & HALF_SIGN) | HALF_INFINITY | (payload ? payload : 1));
    uint16_t nearest = half_of_double(value);
    return (uint16_t)(nearest - (fabs(half_to_double(nearest)) > fabsf(value)));
}

// One of 10 or 11 bits is a half without its sign and its lowest bits.
static uint32_t decode_float(uint32_t field, unsigned bits) {
    if (bits == 32)
        return field;
    return float_bits((float)half_to_double(bits == 16 ? field : field << (HALF_MAGNITUDE_BITS - bits)));
}

static uint32_t encode_float(uint32_t channel, unsigned bits) {
    if (bits == 32)
        return channel;
    uint32_t half = half_toward_zero(float_of_bits(channel));
    if (bits == 16)
        return half;
    uint32_t magnitude = half & (HALF_SIGN - 1);
    return half & HALF_SIGN && magnitude <= HALF_INFINITY ? 0 : magnitude >> (HALF_MAGNITUDE_BITS - bits);
}

static double linear_of_srgb(double value) {
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

static uint32_t decode_channel(uint32_t field, unsigned bits, TexelNumber number) {
    double fraction = field / (double)largest_of(bits);
    switch (number) {
    case NUMBER_UINT: return field;
    case NUMBER_SINT: return (uint32_t)as_signed(field, bits);
    case NUMBER_USCALED: return float_bits((float)field);
    case NUMBER_SSCALED: return float_bits((float)as_signed(field, bits));
    case NUMBER_UNORM: return float_bits((float)fraction);
    case NUMBER_SRGB: return float_bits((float)linear_of_srgb(fraction));
    case NUMBER_SNORM:
        return float_bits((float)fmax((double)as_signed(field, bits) / (double)largest_of(bits - 1), -1));
    default: return decode_float(field, bits);
    }
}

static double encode_channel(uint32_t channel, unsigned bits, TexelNumber number) {
    double real = float_of_bits(channel);
    switch (number) {
    case NUMBER_UINT: return limit_unsigned(channel, bits);
    case NUMBER_SINT: return limit_signed((int32_t)channel, bits);
    case NUMBER_USCALED: return trunc(limit_unsigned(real, bits));
    case NUMBER_SSCALED: return trunc(limit_signed(real, bits));
    case NUMBER_UNORM: return nearbyintf((float)limit(real, 0, 1) * (float)largest_of(bits));
    case NUMBER_SNORM:
        return (bits == 2 ? roundf : nearbyintf)((float)limit(real, -1, 1) * (float)largest_of(bits - 1));
    default: return encode_float(channel, bits);
    }
}

uint32_t channel_one(const TexelFormat *format) {
    return texel_format_is_integer(format) ? 1 : float_bits(1);
}

// No channel crosses from one word into the next.
Channels texel_decode(const uint8_t *texel, const TexelFormat *format) {
    uint32_t words[LARGEST_TEXEL / 4] = {0};
    memcpy(words, texel, format->size);
    Channels channels = {{0, 0, 0, channel_one(format)}};
    for (unsigned i = 0, at = 0; i < 4 && format->bits[i]; at += format->bits[i++]) {
        uint32_t field = words[at / 32] >> at % 32 & (uint32_t)largest_of(format->bits[i]);
        bool is_linear_alpha = format->number == NUMBER_SRGB && i == 3;
        channels.at[i] =
            decode_channel(field, format->bits[i], is_linear_alpha ? NUMBER_UNORM : format->number);
    }
    return channels;
}

void texel_encode(uint8_t *texel, Channels channels, const TexelFormat *format) {
    uint32_t words[LARGEST_TEXEL / 4] = {0};
    for (unsigned i = 0, at = 0; i < 4 && format->bits[i]; at += format->bits[i++]) {
        int64_t field = (int64_t)encode_channel(channels.at[i], format->bits[i], format->number);
        words[at / 32] |= (uint32_t)(field & largest_of(format->bits[i])) << at % 32;
    }
    memcpy(texel, words, format->size);
}

Channels swizzle_apply(Swizzle swizzle, Channels stored, const TexelFormat *format) {
    Channels result;
    for (unsigned i = 0; i < 4; i++) {
        unsigned from = swizzle.from[i];
        result.at[i] = from >= SELECT_X   ? stored.at[from - SELECT_X]
                       : from == SELECT_1 ? channel_one(format)
                                          : 0;
    }
    return result;
}

// Of several that read one channel, as in a luminance image, the first is stored.
Channels swizzle_undo(Swizzle swizzle, Channels given) {
    Channels stored = {{0}};
    for (unsigned i = 4; i-- > 0;)
        if (swizzle.from[i] >= SELECT_X)
            stored.at[swizzle.from[i] - SELECT_X] = given.at[i];
    return stored;
}

uint16_t channel_narrow(uint32_t channel, const TexelFormat *format) {
    if (texel_format_is_integer(format) || format->bits[0] == 32)
        return (uint16_t)(int64_t)encode_channel(channel, 16, format->number);
    return half_of_double(float_of_bits(channel));
}

uint32_t channel_widen(uint16_t half, const TexelFormat *format) {
    return decode_channel(half, 16, texel_format_is_integer(format) ? format->number : NUMBER_FLOAT);
}
