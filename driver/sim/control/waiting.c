// A group's barrier, and a wave's dealings with the host and the clock. group.c opens the barrier.
#include "sim/decode/bind.h"
#include "sim/group.h"

// Memory operations finish at once, so of a cache operation only the ordering between threads is left.
EXECUTOR(fence) {
    atomic_thread_fence(memory_order_seq_cst);
}

EXECUTOR(barrier) {
    wave->has_signalled = true;
    wave->state = WAVE_AT_BARRIER;
}

enum { GROUP_BARRIER = -1, TRAP_BARRIER = -2, NO_BARRIER = 0 };

// Outside a trap handler the other two numbers that gfx12 has do nothing.
static bool is_group_barrier(Wave *wave, const Instruction *instruction, int32_t number) {
    if (number != GROUP_BARRIER && number != TRAP_BARRIER && number != NO_BARRIER)
        wave_fail(wave, instruction, LAUNCH_UNKNOWN_INSTRUCTION,
                  "this processor has no named barriers; a group's own is -1");
    return number == GROUP_BARRIER;
}

static bool names_group_barrier(Wave *wave, const Instruction *instruction) {
    const Operand *operand = &instruction->operation.operands[SLOT_A];
    uint64_t number = scalar_read(wave, operand);
    return is_group_barrier(wave, instruction,
                            (int32_t)(operand->kind == OPERAND_SGPR ? number & 31 : number));
}

typedef struct {
    unsigned members, signals;
} BarrierCounts;

static BarrierCounts count_barrier(const Group *group) {
    BarrierCounts counts = {0};
    for (unsigned i = 0; i < group->wave_count; i++) {
        counts.members += group->waves[i]->state != WAVE_ENDED;
        counts.signals += group->waves[i]->state != WAVE_ENDED && group->waves[i]->has_signalled;
    }
    return counts;
}

EXECUTOR(signal_barrier) {
    bool is_meant = names_group_barrier(wave, instruction);
    if (is_meant && wave->has_signalled) { // this signal belongs to the next opening
        wave_retry(wave, instruction);
        return;
    }
    if (instruction->operation.flags & WRITES_SCC && wave->group->wave_count > 1)
        wave->scc = is_meant && count_barrier(wave->group).signals == 0;
    wave->has_signalled |= is_meant;
}

EXECUTOR(wait_at_barrier) {
    if (!is_group_barrier(wave, instruction, (int16_t)instruction->operation.word))
        return;
    if (!wave->may_pass)
        wave->state = WAVE_AT_BARRIER;
    wave->may_pass = false;
}

EXECUTOR(get_barrier_state) {
    BarrierCounts counts = count_barrier(wave->group);
    uint32_t state = counts.signals % counts.members << 16 | counts.members << 4 | 1;
    wave_write_result(wave, instruction, names_group_barrier(wave, instruction) ? state : 0);
}

EXECUTOR(wait_for_others) {
    const SimDispatch *request = wave->group->dispatch->request;
    if (request->on_sleep)
        request->on_sleep(request->context);
    wave->state = WAVE_YIELDED;
}

EXECUTOR(send_message) {
    enum { RELEASE_VGPRS = 3 }; // from gfx11; compute kernels send no other message but an interrupt
    const SimDispatch *request = wave->group->dispatch->request;
    if ((instruction->operation.word & 0xff) == RELEASE_VGPRS)
        return;
    if (request->on_interrupt)
        request->on_interrupt(request->context);
    wave->state = WAVE_YIELDED;
}

EXECUTOR(read_clock) {
    wave_write_result(wave, instruction, sim_clock());
}

EXECUTOR(ask_by_message) {
    enum { GET_REAL_TIME = 0x83 };
    if ((instruction->operation.word & 0xff) == GET_REAL_TIME)
        execute_read_clock(wave, instruction);
    else
        wave_fail(wave, instruction, LAUNCH_UNKNOWN_INSTRUCTION,
                  "the simulator does not answer this message");
}

EXECUTOR(get_wave_number) {
    wave_write_result(wave, instruction, wave->number);
}
