// A kernel's arguments as a struct in a host language, padded so that each field has its offset.
#pragma once

#include "format/object/metadata.h"

typedef enum { STRUCT_C, STRUCT_GO } StructLanguage;

// Zero-initialised but for the language. Keeps names apart over all the objects of one output.
typedef struct {
    StructLanguage language;
    Buffer text;
    StrList names, layouts; // of the structs so far
} StructWriter;

// "c" or "go"; anything else is an ERROR_USAGE.
bool struct_language_parse(StructLanguage *language, const char *name, Error *err);
// Appends to writer->text, which is always a whole source file. A kernel that an earlier object had with
// the same layout is left out.
bool struct_writer_add(StructWriter *writer, const CodeObject *object, const Metadata *metadata, Error *err);
void struct_writer_free(StructWriter *writer);
