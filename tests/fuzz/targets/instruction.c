// An instruction's bytes and a line of disassembly: decoded, bound and shown to the checks, on one machine of
// each kind.
#include "checks/checks.h"
#include "fuzz.h"
#include "sim/decode/bind.h"
#include "sim/observer.h"

#include <stdlib.h>

static void bind_on(const char *processor, const char *text, Bytes code) {
    SimConfig config = {.checks = {.enabled = (1 << CHECK_COUNT) - 1}};
    Machine machine;
    Error err;
    REQUIRE(target_parse(&config.target, processor, &err) && machine_for(&machine, &config.target, &err));
    checks_add_observers(&config);
    for (unsigned lanes = machine.has_wave32 ? LANES / 2 : LANES; lanes <= LANES; lanes *= 2) {
        Arena arena = {0};
        DecodeSetting setting = {&machine, lanes, &arena};
        Instruction instruction = {.size = 8, .text = text};
        operation_decode(&instruction.operation, text, code, &setting);
        instruction_bind(&instruction, &setting);
        observers_watch(&instruction, &config, &setting);
        REQUIRE(instruction.execute && instruction.operation.opcode);
        arena_free(&arena);
    }
}

// The bytes are whatever follows the text's end, or else the text's own.
void fuzz_one(Bytes input) {
    static const char *const processors[] = {"gfx803", "gfx90a", "gfx950", "gfx1030", "gfx1100", "gfx1200"};
    char *text = fuzz_text(input);
    size_t skipped = strlen(text) < input.size ? strlen(text) + 1 : 0;
    bind_on(processors[input.size % COUNT_OF(processors)], text,
            (Bytes){input.data + skipped, input.size - skipped});
    free(text);
}
