// comgr prints all code for gfx10 and later as wave32, since nothing in an instruction tells the wave size.
#pragma once

#include "base/buffer.h"

// Appends the instruction with the registers that it uses in a wave of 64: vcc for vcc_lo, s[4:5] for s4.
void wave64_add_instruction(Buffer *out, const char *wave32_text, unsigned gfx_major);
