// From a matrix instruction's row and modifiers to the places of its elements.
#include "sim/alu/matrix.h"
#include "sim/decode/bind.h"

// Returns the bits of a lane that the operand takes, or 0.
static unsigned place_elements(MatrixProduct *product, const MatrixModifiers *modifiers,
                               const DecodeSetting *setting, MatrixRole role) {
    unsigned count = matrix_elements(product, role), end = 0;
    Place *places = count <= MOST_MATRIX_ELEMENTS ? arena_alloc(setting->arena, count, sizeof *places) : NULL;
    for (unsigned i = 0; places && i < count; i++) {
        places[i] = matrix_place(product, modifiers, setting, role, i);
        unsigned negated = places[i].bit % 32 < 16 ? modifiers->negate_low : modifiers->negate_high;
        places[i].negate = role != MATRIX_D && negated >> (role - MATRIX_A) & 1;
        end = GREATER(end, places[i].bit + element_bits(product->types[role]));
    }
    product->places[role] = places;
    return end;
}

Execute *matrix_bind(Instruction *instruction, const DecodeSetting *setting) {
    Operation *operation = &instruction->operation;
    const Opcode *opcode = operation->opcode;
    MatrixProduct *product = arena_alloc(setting->arena, 1, sizeof *product);
    if (!product)
        return NULL;
    *product = (MatrixProduct){
        .blocks = opcode->matrix.blocks,
        .m = opcode->matrix.size,
        .n = opcode->matrix.size,
        .k = opcode->matrix.depth,
        .is_sparse = operation->flags & SPARSE,
        .is_fnuz = setting->machine->fp8_is_fnuz,
        .types = {opcode->matrix.sum, operation->matrix.a, operation->matrix.b, opcode->matrix.sum}};
    if (setting->machine->generation >= 11 && (product->m != 16 || product->k < 16))
        return NULL;
    if (setting->machine->generation == 11) { // see gfx11_factor
        product->blocks = setting->lanes / product->n;
        product->m /= product->blocks;
    }
    for (MatrixRole role = MATRIX_D; role < MATRIX_ROLES; role++) {
        unsigned bits = place_elements(product, &operation->matrix, setting, role);
        Operand *operand = &operation->operands[role];
        if (bits == 0 || bits > 32 * REGISTER_SLACK)
            return NULL;
        if (role ==
            MATRIX_A) // each element has an index of two bits, and a register holds several sets of them
            product->first_index_bit =
                operation->matrix.index_set * (2 * bits / element_bits(product->types[role])) % 32;
        if (operand->kind == OPERAND_VGPR && !(role == MATRIX_C && product->is_sparse))
            operand->count = (uint8_t)((bits + 31) / 32);
    }
    instruction->product = product;
    return matrix_executor(setting);
}
