// ds_* instructions.

#include "sim/checks/shadow.h"
#include "sim/decode/bind.h"
#include "sim/memory/access.h"

enum { RESULT, ADDRESS, DATA, SECOND_DATA };

INLINE bool point_into_lds(Pointers *pointers, Wave *wave, const Instruction *instruction, int32_t offset) {
    const AccessRow *row = instruction->row;
    const Lanes *address = &wave->v[instruction->operands[ADDRESS].index];
    uint32_t highest = 0;
    unsigned lanes = wave->lanes;
    for (unsigned lane = 0; lane < lanes; lane++) {
        uint32_t own = address->lane[lane] + (uint32_t)offset;
        highest = own > highest ? own : highest;
    }
    if (wave_exec(wave) == wave->all_lanes && (uint64_t)highest + row->size <= wave->lds_size) {
        uint8_t *lds = wave->lds;
        FOR_LANES(lane)
            pointers->host[lane] = lds + (uint32_t)(address->lane[lane] + (uint32_t)offset);
        for (unsigned lane = lanes; lane < LANES; lane++)
            pointers->host[lane] = pointers->nowhere;
        return true;
    }
    pointers_clear(pointers);
    FOR_ACTIVE_LANES(lane, wave_exec(wave)) {
        Access access = {wave, instruction, row->kind, row->size, (unsigned)lane};
        if (!(pointers->host[lane] = access_lds(&access, address->lane[lane] + (uint32_t)offset)))
            return false;
    }
    return true;
}

// The forms with a 2 in their name make two accesses from one address.
INLINE void execute_lds(Wave *wave, const Instruction *instruction) {
    const AccessRow *row = instruction->row;
    const Operand *operands = instruction->operands;
    Pointers pointers[2];
    size_t count = instruction->memory.is_pair ? 2 : 1;
    for (size_t i = 0; i < count; i++)
        if (!point_into_lds(&pointers[i], wave, instruction, instruction->memory.offsets[i]))
            return;
    Lanes *result = &wave->v[operands[RESULT].index];
    for (size_t i = 0; i < count; i++) {
        if (wave->shadow)
            shadow_vector(wave, instruction, &pointers[i], operands[DATA + i].index,
                          operands[RESULT].kind == OPERAND_VGPR
                              ? operands[RESULT].index + (unsigned)i * (row->size / 4)
                              : NO_REGISTER);
        if (row->kind == ACCESS_LOAD)
            transfer_load(result + i * (row->size / 4), &pointers[i], row, wave_exec(wave));
        else if (row->kind == ACCESS_STORE)
            transfer_store(&pointers[i], &wave->v[operands[DATA + i].index], row);
        else
            transfer_atomic(wave, instruction, pointers,
                            operands[RESULT].kind == OPERAND_VGPR ? result : NULL,
                            &wave->v[operands[DATA].index], &wave->v[operands[SECOND_DATA].index]);
    }
}

DEFINE_FOR_HOSTS(execute_lds);

// Removes `part` from the name, but for its last `kept` characters.
static bool take_from_name(char *name, const char *part, size_t kept) {
    char *at = strstr(name, part);
    if (at)
        memmove(at, at + strlen(part) - kept, strlen(at + strlen(part) - kept) + 1);
    return at != NULL;
}

bool lds_bind(Binding *binding) {
    Instruction *instruction = binding->instruction;
    Syntax *syntax = &binding->syntax;
    char name[LONGEST_NAME];
    memcpy(name, syntax->name, sizeof name);
    bool returns = take_from_name(name, "_rtn", 0);
    bool wide = take_from_name(name, "st64", 0);
    bool pair = take_from_name(name, "2_b", strlen("_b"));
    const AccessRow *row = access_row_for_lds(name + strlen("ds_"));
    if (!row || (pair && row->kind == ACCESS_ATOMIC) || syntax->operand_count < 2 ||
        syntax->operand_count > 4)
        return false;
    unsigned first = returns || row->kind == ACCESS_LOAD ? RESULT : ADDRESS;
    memcpy(&instruction->operands[first], syntax->operands, syntax->operand_count * sizeof(Operand));
    int64_t stride = (int64_t)row->size * (wide ? 64 : 1);
    instruction->memory.is_pair = pair;
    instruction->memory.offsets[0] =
        (int32_t)(pair ? syntax_take_or(syntax, "offset0", 0) * stride : syntax_take_or(syntax, "offset", 0));
    instruction->memory.offsets[1] = (int32_t)(syntax_take_or(syntax, "offset1", 0) * stride);
    instruction->row = row;
    instruction->execute = execute_lds_for[binding->machine->host];
    instruction->instruction_class = CLASS_LDS;
    return true;
}
