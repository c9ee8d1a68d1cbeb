// Adding a section that is not loaded to a finished ELF file.
#pragma once

#include "base/buffer.h"

// Every other section and segment keeps its place and index. A failure leaves the file as it was.
bool elf_append_section(Buffer *file, const char *name, Bytes content, Error *err);
