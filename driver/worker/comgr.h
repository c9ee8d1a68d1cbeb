// comgr, opened at run time. The only code that knows how its versions differ.
#pragma once

#include "base/strlist.h"

typedef struct Comgr Comgr;

// Stays loaded until the process ends.
Comgr *comgr_load(const char *library, Error *err);

// "2.4"
void comgr_add_version(Buffer *out, const Comgr *comgr);
// One per line: "amdgcn-amd-amdhsa--gfx906".
void comgr_add_isa_names(Buffer *out, const Comgr *comgr);

// Runs comgr's built-in clang driver on `arguments`, which name the inputs but no output.
bool comgr_run_clang(Buffer *output, Buffer *log, const Comgr *comgr, const StrList *arguments);

// False also when this comgr was built without SPIR-V.
bool comgr_translate_spirv(Buffer *bitcode, const Comgr *comgr, Bytes module);

// Makes comgr write its built-in device libraries somewhere below $TMPDIR, and leave them there.
// Works only as the process's first action.
void comgr_spill_device_libraries(const Comgr *comgr);

// Prepares comgr_disassemble for a processor, until the next call.
bool comgr_choose_disassembler(const Comgr *comgr, const char *processor, Error *err);
// Appends the first instruction of `code` as LLVM prints it, and returns its size, or 0 when there is none.
// Crashes on some bytes.
size_t comgr_disassemble(Buffer *text, const Comgr *comgr, Bytes code);
