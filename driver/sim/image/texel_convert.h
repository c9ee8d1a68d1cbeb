// Between a texel in memory and its channels in registers.
#pragma once

#include "sim/image/texel_format.h"

// An integer format's are integers, and any other's are the bits of floats.
typedef struct {
    uint32_t at[4];
} Channels;

// Where each of red, green, blue and alpha comes from: a descriptor's dst_sel.
typedef enum { SELECT_0, SELECT_1, SELECT_X = 4, SELECT_Y, SELECT_Z, SELECT_W } Select;
typedef struct {
    uint8_t from[4];
} Swizzle;

// What a channel holds for 1.
uint32_t channel_one(const TexelFormat *format);

// The channels that the format lacks are 0, and 1 for the last.
Channels texel_decode(const uint8_t *texel, const TexelFormat *format);
// Values that do not fit saturate. Not for sRGB, which no GPU stores.
void texel_encode(uint8_t *texel, Channels channels, const TexelFormat *format);

// From the order in memory to that in registers, and back.
Channels swizzle_apply(Swizzle swizzle, Channels stored, const TexelFormat *format);
Channels swizzle_undo(Swizzle swizzle, Channels given);

// To and from the 16 bits that D16 instructions keep of a channel.
uint16_t channel_narrow(uint32_t channel, const TexelFormat *format);
uint32_t channel_widen(uint16_t half, const TexelFormat *format);
