// Branches, calls, and the end of a wave.
#include "sim/decode/bind.h"
#include "sim/group.h"

EXECUTOR(nothing) {
}

EXECUTOR(branch) {
    if (instruction->target)
        wave->next = instruction->target;
    else
        wave_jump(wave, instruction, branch_destination(instruction));
}

#define BRANCH_IF(name, condition)                                                                           \
    EXECUTOR(name) {                                                                                         \
        if (condition)                                                                                       \
            execute_branch(wave, instruction);                                                               \
    }

BRANCH_IF(branch_if_scc, wave->scc)
BRANCH_IF(branch_unless_scc, !wave->scc)
BRANCH_IF(branch_if_vcc, wave_vcc(wave) != 0)
BRANCH_IF(branch_unless_vcc, wave_vcc(wave) == 0)
BRANCH_IF(branch_if_exec, wave_exec(wave) != 0)
BRANCH_IF(branch_unless_exec, wave_exec(wave) == 0)

EXECUTOR(get_pc) {
    wave_write_result(wave, instruction, instruction->address + instruction->size);
}

EXECUTOR(set_pc) {
    wave_jump(wave, instruction, wave_read_source(wave, instruction, SLOT_A));
}

EXECUTOR(swap_pc) {
    uint64_t destination = wave_read_source(wave, instruction, SLOT_A);
    execute_get_pc(wave, instruction);
    wave_jump(wave, instruction, destination);
}

EXECUTOR(call) {
    execute_get_pc(wave, instruction);
    execute_branch(wave, instruction);
}

static uint32_t open_forks(const Wave *wave) {
    return wave->mode >> MODE_STACK_SHIFT;
}

// The side with fewer lanes goes first. The other's mask and address wait in four registers, from s0 up.
EXECUTOR(fork_paths) {
    uint64_t taken = wave_read_source(wave, instruction, SLOT_A) & wave_exec(wave),
             others = wave_exec(wave) & ~taken;
    uint64_t destination = instruction->operation.flags & JUMPS ? wave_read_source(wave, instruction, SLOT_B)
                                                                : branch_destination(instruction);
    bool jumps = others == 0 || (taken != 0 && count_ones(others) >= count_ones(taken));
    if (taken != 0 && others != 0) {
        wave_set_pair(wave, 4 * open_forks(wave), jumps ? others : taken);
        wave_set_pair(wave, 4 * open_forks(wave) + 2,
                      jumps ? instruction->address + instruction->size : destination);
        wave_set_pair(wave, SGPR_EXEC, jumps ? taken : others);
        wave->mode += 1U << MODE_STACK_SHIFT;
    }
    if (jumps)
        wave_jump(wave, instruction, destination);
}

EXECUTOR(join_paths) {
    if (open_forks(wave) == wave_read_source(wave, instruction, SLOT_A))
        return;
    wave->mode -= 1U << MODE_STACK_SHIFT;
    wave_set_pair(wave, SGPR_EXEC, wave_pair(wave, 4 * open_forks(wave)));
    wave_jump(wave, instruction, wave_pair(wave, 4 * open_forks(wave) + 2));
}

// A loop that runs once for each half of a wave that has active lanes. The operand keeps the other half's
// mask.
EXECUTOR(begin_halves) {
    uint32_t *exec = &wave->s[SGPR_EXEC];
    if (wave_pair(wave, SGPR_EXEC) == 0) {
        execute_branch(wave, instruction);
        return;
    }
    wave_write_result(wave, instruction, exec[0] ? exec[1] : 0);
    exec[1] = exec[0] ? 0 : exec[1];
}

EXECUTOR(end_half) {
    uint32_t *exec = &wave->s[SGPR_EXEC];
    uint32_t kept = (uint32_t)wave_read_source(wave, instruction, SLOT_RESULT);
    if (exec[1] != 0) {
        exec[0] = kept;
    } else if (kept != 0) {
        wave_write_result(wave, instruction, exec[0]);
        wave_set_pair(wave, SGPR_EXEC, (uint64_t)kept << 32);
        execute_branch(wave, instruction);
    }
}

EXECUTOR(end) {
    wave->state = WAVE_ENDED;
}

EXECUTOR(trap) {
    enum { DEBUG_TRAP = 3 }; // does nothing without a debugger
    if ((instruction->operation.word & 0xff) != DEBUG_TRAP)
        wave_fail(wave, instruction, LAUNCH_TRAP, "the kernel trapped, as a failed assert or abort() does");
}

EXECUTOR(illegal) {
    wave_fail(wave, instruction, LAUNCH_UNKNOWN_INSTRUCTION,
              "the kernel reached an instruction that is illegal on a GPU, as padding is");
}
