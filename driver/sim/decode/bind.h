// Giving a decoded instruction its executor.
#pragma once

#include "sim/wave.h"

// One that is not modelled gets an executor that fails, so it matters only if it is reached.
void instruction_bind(Instruction *instruction, const DecodeSetting *setting);

// The binders of the families. Each returns the executor, or NULL for a form that it cannot run.
typedef Execute *Binder(Instruction *instruction, const DecodeSetting *setting);
Binder salu_bind, valu_bind, dual_bind, convert_bind, matrix_bind;
Binder scalar_memory_bind, flat_bind, buffer_bind, texel_bind, lds_bind;

// The executors that rows name.
#define OWN(name, family, of_class, queue, flags, executor, ...) Execute execute_##executor;
#include "isa/rows/control.def"
#include "isa/rows/lanes.def"
#include "isa/rows/wave_sync.def"
#undef OWN

#define EXECUTOR(name)                                                                                       \
    void execute_##name(Wave *wave __attribute__((unused)),                                                  \
                        const Instruction *instruction __attribute__((unused)))
