// An outline as assembly source.
#pragma once

#include "base/buffer.h"
#include "reassemble/outline/outline.h"

typedef struct {
    const char *command; // that builds the source, for its first lines
    bool states_version; // the assembler knows .amdhsa_code_object_version
} SourceHeading;

// Appends the whole source. Instructions, descriptors and notes are written as the outline's flags say.
bool source_write(Buffer *out, const Outline *outline, const SourceHeading *heading, Error *err);

// These append single parts, for trying them on the assembler.
// With its blank, and without a line end.
void source_add_instruction(Buffer *out, const Outline *outline, const Instruction *instruction);
void source_add_descriptor_directive(Buffer *out, const Target *target, const char *kernel,
                                     const uint8_t *bytes);
// False, with nothing appended, for a note that is no metadata.
bool source_add_metadata_directive(Buffer *out, const ElfNote *note);
void source_add_version(Buffer *out, unsigned version);

// Whether .amdhsa_kernel, which makes both by the kernel's, gives the descriptor's symbol and reference.
bool source_directive_fits(const Outline *outline, const KernelDescriptor *descriptor);
