// A function's machine code as people read it: with addresses, labels and source places.
#pragma once

#include "disasm/decode.h"
#include "format/object/functions.h"
#include "format/object/source_lines.h"

typedef struct {
    uint64_t address;
    Bytes encoding;
    const char *label;  // "L1" when a branch of the function leads here, else NULL
    const char *text;   // a branch names its label; what is no instruction is ".long 0x..." or ".byte ..."
    SourcePlace source; // the file is NULL when there is none
} DisassemblyLine;

typedef struct {
    Arena arena;
    unsigned wave_size;
    DisassemblyLine *lines;
    size_t count;
} Disassembly;

// What the functions of one object share.
typedef struct {
    const CodeObject *object; // borrowed
    FunctionList functions;
    SourceLines *source_lines; // NULL without debug information
    unsigned usual_wave_size;  // for the functions that are no kernels, and so have no descriptor
} Disassembler;

// The caller closes it after a failure too.
bool disassembler_open(Disassembler *disassembler, const CodeObject *object, Error *err);
void disassembler_close(Disassembler *disassembler);

// Fills a zeroed `out`, which the caller frees after a failure too. It borrows from the disassembler.
bool disassemble(Disassembly *out, const Disassembler *disassembler, const Function *function,
                 Compiler *compiler, Error *err);
void disassembly_free(Disassembly *disassembly);

// Whether the last operand is the low half of the instruction's word: a signed count of words from the next.
bool instruction_is_branch(const char *text, size_t size);
