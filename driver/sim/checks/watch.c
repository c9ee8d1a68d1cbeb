#include "sim/checks/watch.h"

#include "sim/checks/finding.h"
#include "sim/checks/poison.h"
#include "sim/decode/names.h"

void watch_bind(Instruction *instruction, const Machine *machine, unsigned lanes, Arena *arena) {
    Binding binding = {.instruction = instruction, .machine = machine, .lanes = lanes, .arena = arena};
    (void)syntax_parse(&binding.syntax, instruction->text); // only the name is needed
    name_resolve(binding.syntax.name, machine->generation);
    Watch *watch = arena_alloc(arena, 1, sizeof *watch);
    if (watch)
        *watch =
            (Watch){register_uses(&binding), counting_of(&binding), barrier_step_of(binding.syntax.name)};
    instruction->watch = watch;
}

void watch_start_group(Group *group) {
    for (unsigned i = 0; i < group->wave_count; i++)
        memset(&group->watches[i], 0, offsetof(WaveWatch, loads.items));
}

void watch_take_turn(Wave *wave, unsigned length) {
    Group *group = wave->group;
    WaveWatch *own = &group->watches[wave->number];
    bool checks_waits = check_is_on(group->dispatch, CHECK_WAITCNT);
    for (; length > 0 && wave->state == WAVE_RUNNING; length--) {
        const Instruction *instruction = wave->next++;
        const Watch *watch = instruction->watch;
        group->counts[instruction->instruction_class]++;
        if (watch && checks_waits)
            waitcnt_check(&own->loads, wave, instruction);
        if (wave->poison && wave->poison->doubted_count > 0)
            poison_execute(wave, instruction);
        else
            instruction->execute(wave, instruction);
        if (watch && watch->step != STEP_OTHER)
            barrier_follow(&own->trail, wave, instruction, watch->step);
    }
}
