// How the simulated processors differ. Their opcodes mean the same; names and launch state do not.
#pragma once

#include "format/target/target.h"

// Code that loops over lanes is compiled once for each, and chosen when an instruction is decoded.
typedef enum { HOST_PORTABLE, HOST_AVX2, HOST_KINDS } HostKind;

typedef struct {
    unsigned generation;
    bool packs_item_ids;      // all three in v0
    bool scratch_is_built_in; // no SGPR describes it
    bool group_ids_in_ttmp;   // and not in SGPRs after the user's
    bool has_wave32;
    bool d16_clears_rest;      // a 16-bit load writes its whole register, as ECC needs
    bool fp8_is_fnuz;          // and not in the OCP formats
    bool flushes_products;     // sums of f16 and bf16 products have no denormals, in or out
    bool short_mad_keeps_high; // v_mac_f16, v_madak_f16 and v_madmk_f16 leave the other half
    uint32_t lds_capacity, lds_block;
    HostKind host;
} Machine;

bool machine_for(Machine *machine, const Target *target, Error *err);
