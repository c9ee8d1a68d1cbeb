// Some machine code that cards run is no instruction to a disassembler, for a few bits. With those changed it
// is one, and the bits that matter are read from the original.
#pragma once

#include "isa/decoded.h"

// Fills a zeroed `decoded`, as the decoder does.
bool decode_respelling(DecodedCode *decoded, const Decoder *decoder, const Target *target, Bytes code,
                       Error *err);
