// Image and typed buffer instructions: their registers and memory. What they compute is in sim/image/.
#include <string.h>

#include "sim/decode/bind.h"
#include "sim/group.h"
#include "sim/image/texel_access.h"
#include "sim/memory/buffer.h"

// The texels of all active lanes.
typedef struct {
    Footprint footprints[LANES];
    Lanes low[MOST_TAPS], high[MOST_TAPS]; // of each tap's address
    uint64_t inside[MOST_TAPS];            // the lanes whose tap touches memory
} Texels;

static bool locate_in_image(Texels *texels, Wave *wave, const Instruction *instruction,
                            const TexelAccess *access) {
    FOR_ACTIVE_LANES(lane, wave_exec(wave)) {
        uint32_t address[MOST_ADDRESS_WORDS];
        Error err;
        for (unsigned i = 0; i < access->address_words; i++)
            address[i] = wave->v[instruction->operation.memory.texel->address[i]].lane[lane];
        if (!texel_access_locate(&texels->footprints[lane], access, address, &err)) {
            wave_fail_lane(wave, instruction, (unsigned)lane, LAUNCH_MEMORY_FAULT, err.message);
            return false;
        }
    }
    return true;
}

static bool locate_in_buffer(Texels *texels, Wave *wave, const Instruction *instruction,
                             const TexelAccess *access) {
    unsigned size = access->format.size;
    BufferPlaces places;
    if (!buffer_locate(&places, wave, instruction, wave_exec(wave), size, 0))
        return false;
    FOR_ACTIVE_LANES(lane, wave_exec(wave)) {
        Tap tap = {places.low.lane[lane] | (uint64_t)places.high.lane[lane] << 32,
                   size > 0 && places.room.lane[lane] == size, 1};
        texels->footprints[lane].count = 1;
        texels->footprints[lane].taps[0] = tap;
        if (tap.is_inside && tap.address % LESSER(size, 4) != 0) {
            wave_fail_lane(wave, instruction, (unsigned)lane, LAUNCH_MEMORY_FAULT,
                           "the address of a typed access is not aligned to its format");
            return false;
        }
    }
    return true;
}

static bool locate(Texels *texels, Wave *wave, const Instruction *instruction, const TexelAccess *access) {
    if (!(access->operation->flags & TEXEL_BUFFER ? locate_in_buffer : locate_in_image)(texels, wave,
                                                                                        instruction, access))
        return false;
    memset(texels->inside, 0, sizeof texels->inside);
    FOR_ACTIVE_LANES(lane, wave_exec(wave)) {
        for (unsigned i = 0; i < texels->footprints[lane].count; i++) {
            const Tap *tap = &texels->footprints[lane].taps[i];
            texels->inside[i] |= (uint64_t)tap->is_inside << lane;
            texels->low[i].lane[lane] = (uint32_t)tap->address;
            texels->high[i].lane[lane] = (uint32_t)(tap->address >> 32);
        }
    }
    return true;
}

static bool reach_tap(Access *access, const Texels *texels, unsigned tap) {
    return access->instruction->reach->global(access, texels->inside[tap], &texels->low[tap],
                                              &texels->high[tap], 0);
}

static void read_lane(uint32_t words[MOST_DATA_WORDS], const Wave *wave, unsigned first, size_t lane) {
    for (unsigned i = 0; i < MOST_DATA_WORDS; i++)
        words[i] = wave->v[first + i].lane[lane];
}

static void load(Access *access, const TexelAccess *texel, const Texels *texels) {
    Wave *wave = access->wave;
    const Operand *result = &access->instruction->operation.operands[SLOT_RESULT];
    uint32_t loaded[MOST_TAPS][LANES][MOST_DATA_WORDS];
    access->result = STAGED_DATA;
    for (unsigned tap = 0; tap < MOST_TAPS; tap++) {
        if (!reach_tap(access, texels, tap))
            return;
        FOR_ACTIVE_LANES(lane, texels->inside[tap])
            read_lane(loaded[tap][lane], wave, STAGED_DATA, lane);
    }
    FOR_ACTIVE_LANES(lane, wave_exec(wave)) {
        const uint8_t *taps[MOST_TAPS];
        uint32_t data[MOST_DATA_WORDS];
        for (unsigned tap = 0; tap < MOST_TAPS; tap++)
            taps[tap] = texels->inside[tap] >> lane & 1 ? (const uint8_t *)loaded[tap][lane] : NULL;
        read_lane(data, wave, result->index, lane);
        texel_access_load(data, texel, &texels->footprints[lane], taps);
        for (unsigned i = 0; i < result->count; i++)
            wave->v[result->index + i].lane[lane] = data[i];
    }
}

static void store(Access *access, const TexelAccess *texel, const Texels *texels) {
    FOR_ACTIVE_LANES(lane, texels->inside[0]) {
        uint32_t data[MOST_DATA_WORDS], encoded[MOST_DATA_WORDS] = {0};
        read_lane(data, access->wave, access->data, lane);
        texel_access_store((uint8_t *)encoded, texel, data);
        for (unsigned i = 0; i < MOST_DATA_WORDS; i++)
            access->wave->v[STAGED_OPERAND + i].lane[lane] = encoded[i];
    }
    access->data = STAGED_OPERAND;
    (void)reach_tap(access, texels, 0);
}

static void update(Access *access, const TexelAccess *texel, const Texels *texels) {
    access->size = texel->operation->atomic_size;
    access->second = (uint16_t)(access->data + access->size / 4);
    if (reach_tap(access, texels, 0))
        access->instruction->reach->nowhere(access, wave_exec(access->wave) & ~texels->inside[0]);
}

static bool begin(TexelAccess *access, TexelOperation *texel, const Wave *wave, const Operation *operation,
                  Error *err) {
    const TexelModifiers *modifiers = operation->memory.texel;
    *texel = (TexelOperation){operation->opcode->texel.action,
                              modifiers->flags,
                              wave->generation,
                              modifiers->dmask,
                              modifiers->dim,
                              .atomic_size = modifiers->atomic_size};
    bool has_format =
        !(texel->flags & TEXEL_STATES_FORMAT) ||
        (wave->generation >= 10
             ? texel_format_of_code(&texel->format, modifiers->format, wave->generation, err)
             : texel_format_of_pair(&texel->format, modifiers->format & 15, modifiers->format >> 4, err));
    return has_format && texel_access_begin(access, texel, &wave->s[operation->operands[SLOT_BASE].index],
                                            &wave->s[operation->operands[SLOT_SAMPLER].index], err);
}

static void execute_texel(Wave *wave, const Instruction *instruction) {
    TexelOperation operation;
    TexelAccess texel;
    Texels texels;
    Error err;
    if (!wave_exec(wave)) // its descriptors need not be valid then
        return;
    if (!begin(&texel, &operation, wave, &instruction->operation, &err)) {
        wave_fail(wave, instruction, LAUNCH_UNKNOWN_INSTRUCTION, err.message);
        return;
    }
    Access access = access_of(wave, instruction);
    access.size = texel.format.size;
    if (locate(&texels, wave, instruction, &texel))
        (access.kind == ACCESS_LOAD    ? load
         : access.kind == ACCESS_STORE ? store
                                       : update)(&access, &texel, &texels);
}

Execute *texel_bind(Instruction *instruction, const DecodeSetting *setting) {
    instruction->reach = reach_for(setting);
    return execute_texel;
}
