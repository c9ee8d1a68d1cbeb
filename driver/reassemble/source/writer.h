// Shared by the files behind source.h.
#pragma once

#include "reassemble/source/source.h"

// In the order in which they are written at one place.
typedef enum {
    MARK_END,
    MARK_ALIGN,
    MARK_SYMBOL,
    MARK_GOT_LABEL,
    MARK_LABEL,
    MARK_PRELOADED,
    MARK_GETPC
} MarkKind;

// A line that takes no room, unless an edit calls for padding.
typedef struct {
    uint64_t address;
    MarkKind kind;
    uint64_t value; // the symbol, or the alignment
} Mark;

typedef VECTOR(Mark) MarkList;

typedef struct {
    Buffer *out;
    const Outline *outline;
    MarkList *marks;                        // for each section, in order
    const KernelDescriptor **descriptor_of; // for each symbol: of a kernel or of itself, or NULL
    Arena arena;
} Writer;

// How the source names a destination: by a symbol, or else by a label at an offset.
typedef struct {
    size_t symbol;
    MarkKind label_kind;
    uint64_t label;
    int64_t addend;
} DestinationName;

// marks.c
bool marks_list(Writer *writer, Error *err);
void marks_free(Writer *writer);
// `ahead` is how far it lies inside what is written next.
void write_mark(Writer *writer, size_t section, const Mark *mark, uint64_t ahead);

// declarations.c
void write_declaration(Writer *writer, size_t index);
// Those that lie in no section.
void write_outside_symbols(Writer *writer);

// expression.c
DestinationName name_destination(const Outline *outline, const Reference *reference);
void add_label(Buffer *out, const Outline *outline, MarkKind kind, size_t section, uint64_t offset);
// The value of a field that starts `ahead` bytes after the statement does. For a branch it is the target.
void add_expression(Buffer *out, const Outline *outline, size_t section, const Reference *reference,
                    unsigned ahead);
void write_field(Writer *writer, size_t section, const Reference *reference);

// spelling.c
void add_name(Buffer *out, const char *name);
void add_comment_text(Buffer *out, const char *text);
void add_string(Buffer *out, Bytes text);
// ".long 0x..., 0x..." or ".byte ...", without a line end.
void add_numbers(Buffer *out, Bytes bytes);

// data.c
void write_data(Buffer *out, Bytes bytes);
// Whether the bytes are one word, over and over.
bool repeats_word(Bytes bytes);
void write_note(Buffer *out, const Note *note);

// descriptor.c
// Before the first write_descriptor_fields.
void write_descriptor_macros(Buffer *out, const Target *target);
void write_descriptor_fields(Buffer *out, const Target *target, const char *entry, const uint8_t *bytes);
bool descriptor_preloads(const uint8_t *bytes);

// section.c
void write_section(Writer *writer, size_t index);
