#include "sim/machine.h"

#include "base/text.h"

enum { LDS_64K = 64 * 1024 };

static const struct {
    const char *name;
    Machine machine;
} machines[] = {
    {"gfx803", {.generation = 8, .lds_capacity = LDS_64K}},
    {"gfx900", {.generation = 9, .lds_capacity = LDS_64K}},
    {"gfx906", {.generation = 9, .lds_capacity = LDS_64K}},
    {"gfx908", {.generation = 9, .lds_capacity = LDS_64K}},
    {"gfx90a", {.generation = 9, .lds_capacity = LDS_64K, .packs_item_ids = true}},
    {"gfx942",
     {.generation = 9, .lds_capacity = LDS_64K, .packs_item_ids = true, .scratch_is_built_in = true}},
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
        if (text_equal(machines[i].name, target->name)) {
            *machine = machines[i].machine;
            machine->host = choose_host();
            return true;
        }
    }
    Buffer names = {0};
    for (size_t i = 0; i < COUNT_OF(machines); i++)
        buffer_printf(&names, " %s", machines[i].name);
    (void)error_set(err, "the simulator does not run %s", target->name);
    (void)error_note(err, "it runs%s", buffer_text(&names));
    buffer_free(&names);
    return false;
}
