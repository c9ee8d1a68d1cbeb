// A line of disassembly: taken apart, and bound on one machine of each kind.
#include "fuzz.h"
#include "sim/checks/watch.h"
#include "sim/decode/bind.h"

#include <stdlib.h>

static void bind_on(const char *processor, const char *text) {
    Target target;
    Machine machine;
    Error err;
    REQUIRE(target_parse(&target, processor, &err) && machine_for(&machine, &target, &err));
    for (unsigned lanes = machine.has_wave32 ? LANES / 2 : LANES; lanes <= LANES; lanes *= 2) {
        Arena arena = {0};
        Instruction instruction = {.size = 8, .text = text};
        instruction_bind(&instruction, &machine, lanes, &arena);
        REQUIRE(instruction.execute);
        watch_bind(&instruction, &machine, lanes, &arena);
        arena_free(&arena);
    }
}

void fuzz_one(Bytes input) {
    static const char *const processors[] = {"gfx803", "gfx90a", "gfx950", "gfx1030", "gfx1100", "gfx1200"};
    char *text = fuzz_text(input);
    Syntax syntax = {0};
    if (syntax_parse(&syntax, text))
        REQUIRE(syntax.operand_count <= MOST_OPERANDS && syntax.modifier_count <= MOST_MODIFIERS);
    REQUIRE(strlen(syntax.name) < sizeof syntax.name);
    bind_on(processors[input.size % COUNT_OF(processors)], text);
    free(text);
}
