#include "bench.h"

#include <stdlib.h>
#include <string.h>

#include "isa/wave64.h"
#include "sim/decode/bind.h"

alignas(16) uint8_t bench_memory[BENCH_MEMORY];

static bool find_memory(SimRegion *region, uint64_t address, void *context) {
    (void)context;
    *region = (SimRegion){.address = address / BENCH_MEMORY * BENCH_MEMORY,
                          .size = BENCH_MEMORY,
                          .host = bench_memory,
                          .name = "buffer"};
    return true;
}

Wave *bench_open(const char *processor, const char *lanes) {
    static Error err;
    static SimDispatch request = {.packet = {.scratch_size = 2048, .lds_size = BENCH_MEMORY},
                                  .find_memory = find_memory};
    static const Instruction entry;
    static Dispatch dispatch = {.request = &request,
                                .descriptor = {.rsrc1 = 0xaf0000},
                                .entry = &entry,
                                .group_waves = 1,
                                .group_counts = {1, 1, 1},
                                .group_count = 1,
                                .found = {.lock = PTHREAD_MUTEX_INITIALIZER},
                                .lock = PTHREAD_MUTEX_INITIALIZER,
                                .err = &err};
    SimConfig config = {0};
    dispatch.lanes = (unsigned)strtoul(lanes, NULL, 10);
    for (unsigned axis = 0; axis < 3; axis++)
        request.packet.grid_size[axis] = request.packet.group_size[axis] =
            (uint16_t)(axis == 0 ? dispatch.lanes : 1);
    dispatch.sim = target_parse(&config.target, processor, &err) ? sim_create(&config, &err) : NULL;
    Group *group = dispatch.sim ? group_create(&dispatch) : NULL;
    if (!group)
        exit(1);
    return group->waves[0];
}

void bench_reset(Wave *wave) {
    Dispatch *dispatch = wave->group->dispatch;
    dispatch->result.outcome = LAUNCH_FINISHED;
    memset(dispatch->sim->wave_sync.resources, 0, sizeof dispatch->sim->wave_sync.resources);
    (void)group_start(wave->group, 0);
    wave_ready_all_vgprs(wave); // or indexing would unset what a test has put there
}

const Instruction *bench_decode(const Wave *wave, const char *line) {
    static Arena arena;
    static Instruction instruction;
    const Dispatch *dispatch = wave->group->dispatch;
    uint8_t code[32];
    size_t size = 0;
    for (; *line != ' ' && size < sizeof code; line += 2)
        code[size++] = (uint8_t)strtoul((char[]){line[0], line[1], 0}, NULL, 16);
    arena_free(&arena);
    DecodeSetting setting = {&dispatch->sim->code.machine, dispatch->lanes, &arena};
    Buffer text = {0};
    if (setting.machine->has_wave32 && setting.lanes == LANES)
        wave64_add_instruction(&text, line + 1, setting.machine->generation);
    else
        buffer_add_text(&text, line + 1);
    // A branch goes nowhere, as no code is mapped.
    instruction = (Instruction){.size = (uint8_t)size,
                                .text = arena_text_n(&arena, text.data, strcspn(buffer_text(&text), "\n"))};
    buffer_free(&text);
    operation_decode(&instruction.operation, instruction.text, (Bytes){code, size}, &setting);
    instruction_bind(&instruction, &setting);
    return &instruction;
}
