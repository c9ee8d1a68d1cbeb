// The metadata of v3 and later as the YAML that stands in assembly, after .amdgpu_metadata.
#pragma once

#include "base/buffer.h"
#include "format/object/elf_file.h"

// Appends one document. False, with `out` as it was, for another note, a damaged one, or one with a kind of
// value that no compiler writes.
bool metadata_add_yaml(Buffer *out, const ElfNote *note);
