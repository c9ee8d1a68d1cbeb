// Branches, calls, barriers, waits, and the registers that hold a wave's modes.

#include "sim/alu/integer_math.h"
#include "sim/decode/bind.h"
#include "sim/group.h"

#include <stdatomic.h>

#define EXECUTOR(name)                                                                                       \
    static void name(Wave *wave __attribute__((unused)),                                                     \
                     const Instruction *instruction __attribute__((unused)))

EXECUTOR(nothing) {
}

// Memory operations finish at once, so of a cache operation only the ordering between threads is left.
EXECUTOR(fence) {
    atomic_thread_fence(memory_order_seq_cst);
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
            branch(wave, instruction);                                                                       \
    }

BRANCH_IF(branch_if_scc, wave->scc)
BRANCH_IF(branch_unless_scc, !wave->scc)
BRANCH_IF(branch_if_vcc, wave_vcc(wave) != 0)
BRANCH_IF(branch_unless_vcc, wave_vcc(wave) == 0)
BRANCH_IF(branch_if_exec, wave_exec(wave) != 0)
BRANCH_IF(branch_unless_exec, wave_exec(wave) == 0)

EXECUTOR(get_pc) {
    scalar_write(wave, &instruction->operands[0], instruction->address + instruction->size);
}

EXECUTOR(set_pc) {
    wave_jump(wave, instruction, scalar_read(wave, &instruction->operands[0]));
}

EXECUTOR(swap_pc) {
    uint64_t destination = scalar_read(wave, &instruction->operands[1]);
    get_pc(wave, instruction);
    wave_jump(wave, instruction, destination);
}

EXECUTOR(call) {
    get_pc(wave, instruction);
    branch(wave, instruction);
}

EXECUTOR(end) {
    wave->state = WAVE_ENDED;
}

EXECUTOR(barrier) {
    wave->state = WAVE_AT_BARRIER;
}

EXECUTOR(wait_for_others) {
    const SimDispatch *request = wave->group->dispatch->request;
    if (request->wake_host)
        request->wake_host(request->context);
    wave->state = WAVE_YIELDED;
}

EXECUTOR(send_message) {
    enum { RELEASE_VGPRS = 3 }; // from gfx11; compute kernels send no other message but an interrupt
    if ((instruction->word & 0xff) != RELEASE_VGPRS)
        wait_for_others(wave, instruction);
}

EXECUTOR(trap) {
    enum { DEBUG_TRAP = 3 }; // does nothing without a debugger
    if ((instruction->word & 0xff) != DEBUG_TRAP)
        wave_fail(wave, instruction, LAUNCH_TRAP, "the kernel trapped, as a failed assert or abort() does");
}

EXECUTOR(read_clock) {
    scalar_write(wave, &instruction->operands[0], sim_clock());
}

EXECUTOR(ask_by_message) {
    enum { GET_REAL_TIME = 0x83 };
    if ((instruction->word & 0xff) == GET_REAL_TIME)
        read_clock(wave, instruction);
    else
        wave_fail(wave, instruction, LAUNCH_UNKNOWN_INSTRUCTION,
                  "the simulator does not answer this message");
}

enum {
    REGISTER_MODE = 1,
    REGISTER_HARDWARE_ID = 4,
    REGISTER_MEMORY_BASES = 15,
    REGISTER_XCC_ID = 20,
    REGISTER_FLAT_SCRATCH_LOW = 20, // on gfx10
    REGISTER_FLAT_SCRATCH_HIGH = 21,
    REGISTER_RDNA_HARDWARE_ID = 23,
    REGISTER_CYCLES = 29,
    REGISTER_CYCLES_HIGH = 30,
};

typedef struct {
    unsigned id, offset, width;
} RegisterField;

static RegisterField register_field(const Instruction *instruction) {
    return (RegisterField){instruction->word & 63, instruction->word >> 6 & 31,
                           (instruction->word >> 11 & 31) + 1};
}

EXECUTOR(get_register) {
    RegisterField field = register_field(instruction);
    uint32_t value = 0;
    switch (field.id) {
    case REGISTER_MODE: value = wave->mode; break;
    case REGISTER_CYCLES: value = (uint32_t)sim_clock(); break;
    case REGISTER_CYCLES_HIGH: value = (uint32_t)(sim_clock() >> 32); break;
    case REGISTER_RDNA_HARDWARE_ID:
    case REGISTER_HARDWARE_ID: value = wave->number; break;
    case REGISTER_MEMORY_BASES: value = SIM_SHARED_APERTURE | SIM_PRIVATE_APERTURE >> 16; break;
    case REGISTER_XCC_ID: break;
    default:
        wave_fail(wave, instruction, LAUNCH_UNKNOWN_INSTRUCTION, "the simulator does not have this register");
    }
    scalar_write(wave, &instruction->operands[0], unsigned_field(value, field.offset, field.width));
}

static void set_mode_field(Wave *wave, unsigned offset, unsigned width, uint64_t value) {
    uint64_t mask = low_bits(width) << offset;
    wave->mode = (uint32_t)((wave->mode & ~mask) | (value << offset & mask));
}

// Each wave has scratch of its own, so where flat scratch starts does not matter.
EXECUTOR(set_register) {
    RegisterField field = register_field(instruction);
    if (field.id == REGISTER_MODE)
        set_mode_field(wave, field.offset, field.width, scalar_read(wave, &instruction->operands[1]));
    else if (field.id != REGISTER_FLAT_SCRATCH_LOW && field.id != REGISTER_FLAT_SCRATCH_HIGH)
        wave_fail(wave, instruction, LAUNCH_UNKNOWN_INSTRUCTION, "the simulator cannot write this register");
}

EXECUTOR(set_rounding) {
    set_mode_field(wave, MODE_ROUND_SHIFT, 4, instruction->word);
}

EXECUTOR(set_denormals) {
    set_mode_field(wave, MODE_DENORMAL_SHIFT, 4, instruction->word);
}

static void set_m0_field(Wave *wave, unsigned offset, unsigned width, uint64_t value) {
    uint64_t mask = low_bits(width) << offset;
    wave->s[SGPR_M0] = (uint32_t)((wave->s[SGPR_M0] & ~mask) | (value << offset & mask));
}

EXECUTOR(set_index) {
    set_m0_field(wave, 0, 8, scalar_read(wave, &instruction->operands[0]));
}

EXECUTOR(set_index_mode) {
    set_m0_field(wave, 12, 4, instruction->word);
}

EXECUTOR(index_on) {
    set_index(wave, instruction);
    set_m0_field(wave, 12, 4, instruction->word >> 8);
    wave->indexes_vgprs = true;
}

EXECUTOR(index_off) {
    wave->indexes_vgprs = false;
}

static Operand plus_m0(const Wave *wave, Operand operand) {
    operand.index = (uint16_t)((operand.index + wave->s[SGPR_M0]) % SGPR_COUNT);
    return operand;
}

EXECUTOR(move_from_relative) {
    Operand source = plus_m0(wave, instruction->operands[1]);
    scalar_write(wave, &instruction->operands[0], scalar_read(wave, &source));
}

EXECUTOR(move_to_relative) {
    Operand result = plus_m0(wave, instruction->operands[0]);
    scalar_write(wave, &result, scalar_read(wave, &instruction->operands[1]));
}

typedef struct {
    const char *name;
    Execute *execute;
    InstructionClass instruction_class;
    bool is_relative; // its low 16 bits are a branch offset
} ControlRow;

static const ControlRow rows[] = {
    {"s_waitcnt", nothing, CLASS_OTHER, false},
    {"s_nop", nothing, CLASS_OTHER, false},
    {"v_nop", nothing, CLASS_OTHER, false},
    {"s_setprio", nothing, CLASS_OTHER, false},
    {"s_wakeup", nothing, CLASS_OTHER, false},
    {"s_incperflevel", nothing, CLASS_OTHER, false},
    {"s_decperflevel", nothing, CLASS_OTHER, false},
    {"s_icache_inv", nothing, CLASS_OTHER, false},
    {"s_waitcnt_vscnt", nothing, CLASS_OTHER, false},
    {"s_waitcnt_vmcnt", nothing, CLASS_OTHER, false},
    {"s_waitcnt_lgkmcnt", nothing, CLASS_OTHER, false},
    {"s_waitcnt_expcnt", nothing, CLASS_OTHER, false},
    {"s_waitcnt_depctr", nothing, CLASS_OTHER, false},
    {"s_wait_loadcnt", nothing, CLASS_OTHER, false},
    {"s_wait_storecnt", nothing, CLASS_OTHER, false},
    {"s_wait_dscnt", nothing, CLASS_OTHER, false},
    {"s_wait_kmcnt", nothing, CLASS_OTHER, false},
    {"s_wait_expcnt", nothing, CLASS_OTHER, false},
    {"s_wait_samplecnt", nothing, CLASS_OTHER, false},
    {"s_wait_bvhcnt", nothing, CLASS_OTHER, false},
    {"s_wait_loadcnt_dscnt", nothing, CLASS_OTHER, false},
    {"s_wait_storecnt_dscnt", nothing, CLASS_OTHER, false},
    {"s_wait_idle", nothing, CLASS_OTHER, false},
    {"s_wait_alu", nothing, CLASS_OTHER, false},
    {"s_delay_alu", nothing, CLASS_OTHER, false},
    {"s_clause", nothing, CLASS_OTHER, false},
    {"s_inst_prefetch", nothing, CLASS_OTHER, false},
    {"s_set_inst_prefetch_distance", nothing, CLASS_OTHER, false},
    {"s_prefetch_inst", nothing, CLASS_OTHER, false},
    {"s_prefetch_inst_pc_rel", nothing, CLASS_OTHER, false},
    {"s_prefetch_data", nothing, CLASS_OTHER, false},
    {"s_prefetch_data_pc_rel", nothing, CLASS_OTHER, false},
    {"s_buffer_prefetch_data", nothing, CLASS_OTHER, false},
    {"s_version", nothing, CLASS_OTHER, false},
    {"v_pipeflush", nothing, CLASS_OTHER, false},
    {"buffer_gl0_inv", fence, CLASS_OTHER, false},
    {"buffer_gl1_inv", fence, CLASS_OTHER, false},
    {"s_gl1_inv", fence, CLASS_OTHER, false},
    {"global_inv", fence, CLASS_OTHER, false},
    {"global_wb", fence, CLASS_OTHER, false},
    {"global_wbinv", fence, CLASS_OTHER, false},
    {"s_dcache_inv", fence, CLASS_OTHER, false},
    {"s_dcache_inv_vol", fence, CLASS_OTHER, false},
    {"s_dcache_wb", fence, CLASS_OTHER, false},
    {"s_dcache_wb_vol", fence, CLASS_OTHER, false},
    {"buffer_wbinvl1", fence, CLASS_OTHER, false},
    {"buffer_wbinvl1_vol", fence, CLASS_OTHER, false},
    {"buffer_wbl2", fence, CLASS_OTHER, false},
    {"buffer_invl2", fence, CLASS_OTHER, false},
    {"buffer_inv", fence, CLASS_OTHER, false},
    {"s_branch", branch, CLASS_BRANCH, true},
    {"s_cbranch_scc0", branch_unless_scc, CLASS_BRANCH, true},
    {"s_cbranch_scc1", branch_if_scc, CLASS_BRANCH, true},
    {"s_cbranch_vccz", branch_unless_vcc, CLASS_BRANCH, true},
    {"s_cbranch_vccnz", branch_if_vcc, CLASS_BRANCH, true},
    {"s_cbranch_execz", branch_unless_exec, CLASS_BRANCH, true},
    {"s_cbranch_execnz", branch_if_exec, CLASS_BRANCH, true},
    {"s_call_b64", call, CLASS_BRANCH, true},
    {"s_setpc_b64", set_pc, CLASS_BRANCH, false},
    {"s_swappc_b64", swap_pc, CLASS_BRANCH, false},
    {"s_getpc_b64", get_pc, CLASS_SCALAR_ALU, false},
    {"s_endpgm", end, CLASS_OTHER, false},
    {"s_barrier", barrier, CLASS_OTHER, false},
    {"s_sleep", wait_for_others, CLASS_OTHER, false},
    {"s_sleep_var", wait_for_others, CLASS_OTHER, false},
    {"s_barrier_signal", nothing, CLASS_OTHER,
     false}, // a wave arrives when it waits, which is never too soon
    {"s_barrier_wait", barrier, CLASS_OTHER, false},
    {"s_sendmsg", send_message, CLASS_OTHER, false},
    {"s_sendmsg_rtn_b32", ask_by_message, CLASS_OTHER, false},
    {"s_sendmsg_rtn_b64", ask_by_message, CLASS_OTHER, false},
    {"s_round_mode", set_rounding, CLASS_SCALAR_ALU, false},
    {"s_denorm_mode", set_denormals, CLASS_SCALAR_ALU, false},
    {"s_trap", trap, CLASS_OTHER, false},
    {"s_memtime", read_clock, CLASS_SCALAR_MEMORY, false},
    {"s_memrealtime", read_clock, CLASS_SCALAR_MEMORY, false},
    {"s_getreg_b32", get_register, CLASS_SCALAR_ALU, false},
    {"s_setreg_b32", set_register, CLASS_SCALAR_ALU, false},
    {"s_setreg_imm32_b32", set_register, CLASS_SCALAR_ALU, false},
    {"s_set_gpr_idx_on", index_on, CLASS_SCALAR_ALU, false},
    {"s_set_gpr_idx_off", index_off, CLASS_SCALAR_ALU, false},
    {"s_set_gpr_idx_idx", set_index, CLASS_SCALAR_ALU, false},
    {"s_set_gpr_idx_mode", set_index_mode, CLASS_SCALAR_ALU, false},
    {"s_movrels_b32", move_from_relative, CLASS_SCALAR_ALU, false},
    {"s_movrels_b64", move_from_relative, CLASS_SCALAR_ALU, false},
    {"s_movreld_b32", move_to_relative, CLASS_SCALAR_ALU, false},
    {"s_movreld_b64", move_to_relative, CLASS_SCALAR_ALU, false},
};

bool control_bind(Binding *binding) {
    const ControlRow *row = FIND_ROW(rows, binding->syntax.name);
    if (!row)
        return false;
    binding_take_operands(binding);
    binding->instruction->execute = row->execute;
    binding->instruction->instruction_class = row->instruction_class;
    binding->instruction->is_relative_branch = row->is_relative;
    return true;
}
