// From an instruction's text to its row, and from the row's roles to its operands.
#include "base/text.h"
#include "isa/decode/decoding.h"
#include "isa/integer_math.h"
#include "isa/text/names.h"

static const struct {
    Slot slot;
    bool is_read, is_written, is_optional;
} roles[ROLE_COUNT] = {
    [ROLE_RESULT] = {SLOT_RESULT, false, true, false},
    [ROLE_RETURNED] = {SLOT_RESULT, false, true, true},
    [ROLE_BOTH] = {SLOT_RESULT, true, true, false},
    [ROLE_A] = {SLOT_A, true, false, false},
    [ROLE_B] = {SLOT_B, true, false, false},
    [ROLE_C] = {SLOT_C, true, false, false},
    [ROLE_SWAPPED] = {SLOT_A, true, true, false},
    [ROLE_MASK_IN] = {SLOT_MASK_IN, true, false, true},
    [ROLE_MASK_OUT] = {SLOT_MASK_OUT, false, true, false},
    [ROLE_SCALE_A] = {SLOT_SCALE_A, true, false, false},
    [ROLE_SCALE_B] = {SLOT_SCALE_B, true, false, false},
    [ROLE_DATA] = {SLOT_DATA, true, false, false},
    [ROLE_SECOND_DATA] = {SLOT_SECOND_DATA, true, false, false},
    [ROLE_ADDRESS] = {SLOT_ADDRESS, true, false, false},
    [ROLE_BASE] = {SLOT_BASE, true, false, false},
    [ROLE_OFFSET] = {SLOT_OFFSET, true, false, false},
    [ROLE_SAMPLER] = {SLOT_SAMPLER, true, false, false},
    [ROLE_FIELD] = {SLOT_COUNT, false, false, false},
};

bool decoding_refuse(Decoding *decoding, const char *part) {
    if (!decoding->operation->refusal)
        decoding->operation->refusal = arena_text(decoding->arena, part);
    return false;
}

static bool arrange_operands(Decoding *decoding) {
    Operation *operation = decoding->operation;
    const Opcode *opcode = operation->opcode;
    unsigned wanted = 0, given = decoding->syntax.operand_count, taken = 0;
    for (size_t i = 0; i < SLOT_COUNT; i++)
        wanted += opcode->roles[i] != ROLE_NONE;
    for (size_t i = 0; i < SLOT_COUNT; i++) {
        Role role = opcode->roles[i];
        if (role == ROLE_NONE || (roles[role].is_optional && given < wanted))
            continue;
        if (taken == given)
            return false;
        Operand operand = decoding->syntax.operands[taken++];
        operand.is_read = roles[role].is_read;
        operand.is_written = roles[role].is_written;
        operand.halves = BOTH_HALVES;
        if (operand.is_written && operand.kind != OPERAND_NONE && operand.kind != OPERAND_SGPR &&
            operand.kind != OPERAND_VGPR)
            return false;
        if (role != ROLE_FIELD)
            operation->operands[roles[role].slot] = operand;
    }
    for (Slot slot = SLOT_RESULT; slot <= SLOT_C; slot++)
        operation->operands[slot].type = opcode->types[slot];
    return taken == given || opcode->flags & SHOWS_FIELDS;
}

static bool decode_scalar(Decoding *decoding) {
    for (Slot slot = SLOT_RESULT; slot < SLOT_COUNT; slot++)
        if (decoding->operation->operands[slot].kind == OPERAND_VGPR)
            return false;
    return true;
}

static bool decode_wave_sync(Decoding *decoding) {
    syntax_take(NULL, &decoding->syntax, "gds");
    decoding->operation->memory.offsets[0] = (int32_t)syntax_take_or(&decoding->syntax, "offset", 0);
    return true;
}

static bool take_modifiers(Decoding *decoding) {
    switch ((Family)decoding->operation->opcode->family) {
    case FAMILY_UNKNOWN:
    case FAMILY_DUAL: return false;
    case FAMILY_CONTROL:
    case FAMILY_SALU: return decode_scalar(decoding);
    case FAMILY_VALU:
    case FAMILY_PACKED:
    case FAMILY_MIXED:
    case FAMILY_DOT:
    case FAMILY_SCALAR_FLOAT: return decode_valu(decoding);
    case FAMILY_LANES: return decode_lanes(decoding);
    case FAMILY_CONVERT: return decode_convert(decoding);
    case FAMILY_MATRIX: return decode_matrix(decoding);
    case FAMILY_TEXEL: return decode_texel(decoding);
    case FAMILY_WAVE_SYNC: return decode_wave_sync(decoding);
    default: return decode_memory(decoding);
    }
}

// To ignore a modifier would change the meaning.
static bool check_all_taken(Decoding *decoding) {
    const Syntax *syntax = &decoding->syntax;
    if (decoding->operation->opcode->flags & SHOWS_FIELDS &&
        decoding->operation->opcode->family == FAMILY_CONTROL)
        return true;
    for (unsigned i = 0; i < syntax->modifier_count; i++)
        if (!syntax->modifiers[i].understood)
            return decoding_refuse(decoding, syntax->modifiers[i].name);
    return true;
}

static bool decode_text(Decoding *decoding, const char *text) {
    Operation *operation = decoding->operation;
    bool parsed = syntax_parse(&decoding->syntax, text);
    operation->opcode = name_resolve(decoding->syntax.name, decoding->machine->generation);
    operation->flags = operation->opcode->flags;
    if (operation->opcode->family == FAMILY_UNKNOWN) {
        operation->refusal = name_refused_part(decoding->syntax.name);
        return false;
    }
    if (!parsed && !(operation->flags & SHOWS_FIELDS))
        return decoding_refuse(decoding, decoding->syntax.unknown_token);
    if (!arrange_operands(decoding)) // an operand with an unknown name looks like the first modifier
        return decoding_refuse(
            decoding, decoding->syntax.modifier_count > 0 ? decoding->syntax.modifiers[0].name : "operands");
    if (!take_modifiers(decoding) || !check_all_taken(decoding))
        return decoding_refuse(decoding, "operands");
    for (Slot slot = SLOT_RESULT; slot < SLOT_COUNT; slot++) {
        Operand *operand = &operation->operands[slot];
        operand_settle(operand, operand->type != TYPE_NONE ? operand->type : TYPE_U32);
    }
    return true;
}

static bool decode_dual(Decoding *whole, const char *first, const char *second) {
    Operation *halves = arena_alloc(whole->arena, 2, sizeof *halves);
    for (unsigned i = 0; halves && i < 2; i++) {
        Decoding half = *whole;
        half.operation = &halves[i];
        half.format = i == 0 ? FORMAT_DUAL_X : FORMAT_DUAL_Y;
        if (!decode_text(&half, i == 0 ? first : second) || halves[i].opcode->family != FAMILY_VALU ||
            halves[i].operands[SLOT_RESULT].kind != OPERAND_VGPR)
            return decoding_refuse(whole, halves[i].refusal ? halves[i].refusal : "operands");
    }
    whole->operation->opcode = opcode_at(OP_dual_issue);
    whole->operation->halves = halves;
    whole->operation->flags = halves ? halves[0].flags & halves[1].flags & (IDLE | MOVES_BITS) : 0;
    return halves && (whole->lanes < LANES || decoding_refuse(whole, "wave size"));
}

void operation_decode(Operation *operation, const char *text, Bytes code, const DecodeSetting *setting) {
    static const char joint[] = " :: ";
    Decoding decoding = {.operation = operation,
                         .machine = setting->machine,
                         .lanes = setting->lanes,
                         .arena = setting->arena};
    for (size_t i = 0; i < LESSER(code.size / 4, MOST_WORDS); i++)
        decoding.words[i] = decoding.literal = load_u32(code.data + 4 * i);
    decoding.size = code.size;
    decoding.format = encoding_format(&decoding);
    *operation = (Operation){.word = decoding.words[0]};

    const char *middle = strstr(text, joint);
    if (middle ? !decode_dual(&decoding, arena_text_n(setting->arena, text, (size_t)(middle - text)),
                              middle + strlen(joint))
               : !decode_text(&decoding, text))
        *operation = (Operation){
            .opcode = opcode_at(OP_unknown), .word = operation->word, .refusal = operation->refusal};
}
