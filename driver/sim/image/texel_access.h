// What image and typed buffer instructions do, one lane at a time. The caller moves the registers, and makes
// each access to memory:
//
//   texel_access_begin                  once for each execution
//   texel_access_locate                 for each lane of an image instruction: its address registers give a
//   footprint texel_access_load or _store         between that footprint's texels and the lane's data
//   registers
#pragma once

#include "isa/texel.h"
#include "sim/image/footprint.h"

// What an instruction's encoding says.
typedef struct {
    TexelAction action;
    unsigned flags; // of TexelFlag
    unsigned generation;
    unsigned dmask;     // for a buffer, 1 for x up to 15 for xyzw
    ImageDim dim;       // from gfx10
    TexelFormat format; // with TEXEL_STATES_FORMAT

    unsigned atomic_size; // in bytes
} TexelOperation;

// One execution of it.
typedef struct {
    const TexelOperation *operation;
    ImageResource image;
    SamplerResource sampler;
    BufferResource buffer;

    TexelFormat format;
    Swizzle swizzle;
    ImageDim dim;           // that the address is written for
    unsigned address_words; // before gfx10 this depends on the descriptor, and the disassembler cannot tell
} TexelAccess;

// False for what is not modelled, by name.
bool texel_access_begin(TexelAccess *access, const TexelOperation *operation, const uint32_t *descriptor,
                        const uint32_t *sampler, Error *err);
// Each tap that is inside stands for access->format.size bytes. False for what is not modelled.
bool texel_access_locate(Footprint *footprint, const TexelAccess *access, const uint32_t *address,
                         Error *err);
// `data` comes in with the registers' old values. `texels` has the bytes of each tap that is inside.
void texel_access_load(uint32_t data[MOST_DATA_WORDS], const TexelAccess *access, const Footprint *footprint,
                       const uint8_t *const texels[MOST_TAPS]);
void texel_access_store(uint8_t texel[LARGEST_TEXEL], const TexelAccess *access,
                        const uint32_t data[MOST_DATA_WORDS]);
