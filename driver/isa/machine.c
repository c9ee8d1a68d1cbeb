#include "isa/machine.h"

#include "base/text.h"

#define LDS(kibibytes, block) .lds_capacity = (kibibytes)*1024, .lds_block = (block)
#define GFX9_4 .generation = 9, .packs_item_ids = true, .scratch_is_built_in = true
#define GFX11_ON .packs_item_ids = true, .scratch_is_built_in = true, .has_wave32 = true

// By the start of the processor's name. The first that fits counts.
static const struct {
    const char *prefix;
    Machine machine;
} machines[] = {
    {"gfx803", {.generation = 8, LDS(64, 512)}},
    {"gfx90a", {.generation = 9, LDS(64, 512), .packs_item_ids = true, .flushes_products = true}},
    {"gfx90", {.generation = 9, LDS(64, 512), .short_mad_keeps_high = true}},
    {"gfx9-generic", {.generation = 9, LDS(64, 512), .short_mad_keeps_high = true}},
    {"gfx94", {GFX9_4, .fp8_is_fnuz = true, LDS(64, 512)}},
    {"gfx9-4-generic", {GFX9_4, LDS(64, 512)}},
    {"gfx950", {GFX9_4, LDS(160, 1280)}},
    {"gfx101", {.generation = 10, LDS(64, 512), .has_wave32 = true}},
    {"gfx10", {.generation = 10, LDS(64, 1024), .has_wave32 = true}},
    // Not gfx117x, which has other matrix and float instructions.
    {"gfx110", {.generation = 11, LDS(64, 1024), GFX11_ON}},
    {"gfx115", {.generation = 11, LDS(64, 1024), GFX11_ON}},
    {"gfx11-generic", {.generation = 11, LDS(64, 1024), GFX11_ON}},
    {"gfx120", {.generation = 12, LDS(64, 1024), GFX11_ON, .group_ids_in_ttmp = true}},
    {"gfx12-generic", {.generation = 12, LDS(64, 1024), GFX11_ON, .group_ids_in_ttmp = true}},
};

static HostKind choose_host(void) {
#if defined(__x86_64__)
    const char *portable = getenv("HSACC_SIM_PORTABLE");
    if (!(portable && text_equal(portable, "1")) && __builtin_cpu_supports("avx2") &&
        __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi2"))
        return HOST_AVX2;
#endif
    return HOST_PORTABLE;
}

bool machine_for(Machine *machine, const Target *target, Error *err) {
    for (size_t i = 0; i < COUNT_OF(machines); i++) {
        if (target->processor && text_starts_with(target->name, machines[i].prefix)) {
            *machine = machines[i].machine;
            machine->d16_clears_rest = target_usual_features(*target).sramecc == FEATURE_ON;
            machine->host = choose_host();
            return true;
        }
    }
    return error_set(err, "the simulator does not run %s", target->name) ||
           error_note(err,
                      "it runs gfx803, gfx9, gfx10, gfx110x, gfx115x, gfx120x and their generic targets");
}
