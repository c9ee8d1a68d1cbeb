// One line of the disassembler's text, taken apart. Nothing here knows what an instruction does.
#pragma once

#include "sim/decode/instruction.h"

enum { LONGEST_NAME = 48, MOST_MODIFIERS = 8 };

// "clamp", "offset:16", "op_sel:[0,1]" or "dst_sel:WORD_1".
typedef struct {
    char name[24];
    int64_t value;   // a number, a list packed into bits from the lowest up, a Part or a Rest
    bool understood; // set by syntax_take
} Modifier;

typedef struct {
    char name[LONGEST_NAME]; // without _e32, _e64, _sdwa or _dpp
    Operand operands[MOST_OPERANDS];
    unsigned operand_count;
    Modifier modifiers[MOST_MODIFIERS];
    unsigned modifier_count;
} Syntax;

// False when a part is not understood.
bool syntax_parse(Syntax *syntax, const char *text);

// Whether a modifier is present; `value` may be NULL. Marks it as understood.
bool syntax_take(int64_t *value, Syntax *syntax, const char *name);
int64_t syntax_take_or(Syntax *syntax, const char *name, int64_t absent);
// An instruction with a modifier that nobody took is unknown, as ignoring it would change the meaning.
bool syntax_is_understood(const Syntax *syntax);

// Turns a literal or a real number into the constant that it is for an operand of that type.
void operand_settle(Operand *operand, ValueType type);
// The same for bf16, whose real constants are the upper half of the f32 ones.
void operand_settle_bf16(Operand *operand);
