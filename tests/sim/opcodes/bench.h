// One wave, on which instructions run one at a time.
#pragma once

#include "sim/group.h"

enum { BENCH_MEMORY = 1 << 15 };

// It repeats through all global addresses. LDS has the same size.
extern uint8_t bench_memory[BENCH_MEMORY];

// Exits on failure.
Wave *bench_open(const char *processor, const char *lanes);

// As a wave starts, in IEEE mode and with denormals.
void bench_reset(Wave *wave);

// From "BYTES TEXT". The instruction lasts until the next call.
const Instruction *bench_decode(const Wave *wave, const char *line);
