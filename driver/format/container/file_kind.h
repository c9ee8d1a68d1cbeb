// Telling files apart by their content.
#pragma once

#include "base/bytes.h"
#include "base/error.h"

bool file_kind_is_bitcode(Bytes bytes);
bool file_kind_is_spirv(Bytes bytes);
// The only class of ELF file that can hold or load AMD GPU code.
bool file_kind_is_elf64(Bytes bytes);

// Sets the error for a file in which no GPU code was found: what it is, and what to do. Returns false.
bool file_kind_refuse(Bytes file, Error *err);
