#include "sim/schedule.h"

#include "base/random.h"
#include "isa/integer_math.h"

enum { TURN_BITS = 12, MIXING_ROUNDS = 4 };

// Each step permutes the numbers of that many bits.
static uint64_t permute(uint64_t value, unsigned bits, uint64_t seed) {
    for (unsigned i = 0; i < MIXING_ROUNDS; i++) {
        value *= random_next(&seed) | 1;
        value = (value + random_next(&seed)) & low_bits(bits);
        value ^= value >> (bits + 1) / 2;
    }
    return value;
}

// A permutation is applied until its result is one of the run.
uint64_t schedule_group(const Dispatch *dispatch, uint64_t position, uint64_t window) {
    const SimChecks *checks = &dispatch->sim->code.config.checks;
    if (!checks->shuffles)
        return position;
    uint64_t first = position - position % window, count = LESSER(window, dispatch->group_count - first);
    unsigned bits = 64 - (unsigned)__builtin_clzll(count);
    position -= first;
    do
        position = permute(position, bits, checks->seed + first);
    while (position >= count);
    return first + position;
}

void schedule_round(Turn turns[MOST_WAVES], Group *group) {
    bool shuffles = group->dispatch->sim->code.config.checks.shuffles;
    for (unsigned i = 0; i < group->wave_count; i++) {
        turns[i] = (Turn){i, 1 << TURN_BITS};
        if (!shuffles)
            continue;
        // Short turns split a wave's steps, and long ones let it get far ahead.
        unsigned longest = 2U << random_next(&group->random) % TURN_BITS;
        Turn turn = {i, 1 + (unsigned)(random_next(&group->random) % longest)};
        uint64_t place = random_next(&group->random) % (i + 1);
        turns[i] = turns[place];
        turns[place] = turn;
    }
}
