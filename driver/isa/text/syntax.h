// One line of the disassembler's text, taken apart. Nothing here knows what an instruction does.
#pragma once

#include "isa/opcode.h"

enum { LONGEST_TOKEN = 96, MOST_OPERANDS = SLOT_COUNT, MOST_MODIFIERS = 10 };

// The last inline constant.
#define ONE_OVER_TWO_PI 0x1.45f306dc9c882p-3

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
    unsigned listed_words;             // of an operand such as [v1, v[4:5]], which itself is absent
    char unknown_token[LONGEST_TOKEN]; // at which parsing stopped

} Syntax;

// False when a part is not understood.
bool syntax_parse(Syntax *syntax, const char *text);

// Whether a modifier is present; `value` may be NULL. Marks it as understood.
bool syntax_take(int64_t *value, Syntax *syntax, const char *name);
int64_t syntax_take_or(Syntax *syntax, const char *name, int64_t absent);
// Turns a literal or a real number into the constant that it is for an operand of that type.
void operand_settle(Operand *operand, ValueType type);
