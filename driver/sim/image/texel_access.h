// What image and typed buffer instructions do, one lane at a time. The caller moves the registers, and makes
// each access to memory:
//
//   texel_access_begin                  once for each execution
//   texel_access_locate                 for each lane: its address registers give a footprint
//   texel_access_load or _store         between that footprint's texels and the lane's data registers
#pragma once

#include "sim/image/footprint.h"

typedef enum { TEXEL_LOAD, TEXEL_STORE, TEXEL_ATOMIC, TEXEL_SAMPLE, TEXEL_GATHER, TEXEL_RESINFO } TexelAction;

typedef enum {
    // In the name.
    TEXEL_MIP = 1 << 0,
    TEXEL_PACKED = 1 << 1,
    TEXEL_SIGNED = 1 << 2,
    TEXEL_OFFSETS = 1 << 3,
    TEXEL_BIAS = 1 << 4,
    TEXEL_GRADIENTS = 1 << 5,
    TEXEL_G16 = 1 << 6,
    TEXEL_LOD = 1 << 7, // or a clamp for it
    TEXEL_BUFFER = 1 << 8,
    TEXEL_STATES_FORMAT = 1 << 9, // tbuffer
    TEXEL_D16_HIGH = 1 << 10,
    // In the name of a buffer instruction, or a modifier.
    TEXEL_D16 = 1 << 11,
    TEXEL_A16 = 1 << 12,
    TEXEL_UNNORMALIZED = 1 << 13,
    TEXEL_ARRAY = 1 << 14, // `da`, before gfx10
    TEXEL_INDEXED = 1 << 15,
    TEXEL_LANE_OFFSET = 1 << 16,
    // Of the machine: with SRAM ECC, a D16 load clears the half that it does not fill.
    TEXEL_CLEARS_HALF = 1 << 17,
} TexelFlag;

enum { MOST_ADDRESS_WORDS = 12, MOST_DATA_WORDS = 4 };

// What an instruction's encoding says.
typedef struct {
    TexelAction action;
    unsigned flags; // of TexelFlag
    unsigned generation;
    unsigned dmask;       // for a buffer, 1 for x up to 15 for xyzw
    ImageDim dim;         // from gfx10
    TexelFormat format;   // with TEXEL_STATES_FORMAT
    uint32_t offset;      // of a buffer instruction
    unsigned atomic_size; // in bytes
} TexelOperation;

// One execution of it.
typedef struct {
    const TexelOperation *operation;
    ImageResource image;
    SamplerResource sampler;
    BufferResource buffer;
    uint32_t scalar_offset;
    TexelFormat format;
    Swizzle swizzle;
    ImageDim dim;           // that the address is written for
    unsigned address_words; // before gfx10 this depends on the descriptor, and the disassembler cannot tell
} TexelAccess;

// The data registers that it reads or writes.
unsigned texel_data_words(const TexelOperation *operation);

// `extra` is the sampler's descriptor, or a buffer's scalar offset. False for what is not modelled, by name.
bool texel_access_begin(TexelAccess *access, const TexelOperation *operation, const uint32_t *descriptor,
                        const uint32_t *extra, Error *err);
// Each tap that is inside stands for access->format.size bytes. False for what is not modelled.
bool texel_access_locate(Footprint *footprint, const TexelAccess *access, const uint32_t *address,
                         Error *err);
// `data` comes in with the registers' old values. `texels` has the bytes of each tap that is inside.
void texel_access_load(uint32_t data[MOST_DATA_WORDS], const TexelAccess *access, const Footprint *footprint,
                       const uint8_t *const texels[MOST_TAPS]);
void texel_access_store(uint8_t texel[LARGEST_TEXEL], const TexelAccess *access,
                        const uint32_t data[MOST_DATA_WORDS]);
