// Cuts a bitcode library down to the functions that one source can reach.
//
// clang reads every declaration of a device library for each kernel, which is most of a small
// kernel's compile. A cut library links to the same module as the whole one, in a fraction of the time.
#pragma once

#include "base/strlist.h"

typedef struct LibraryCutter LibraryCutter;

// Builds the index that cutting needs, from a library and from the same module as LLVM IR text. This is
// done once per toolchain. Fails for a library that cannot be cut safely; the whole one is used then.
bool library_index_build(Buffer *index, Bytes bitcode, Bytes ir_text, Error *err);

// Both inputs are borrowed until library_cutter_free. Fails when the index is damaged or does not
// belong to the library. A cutter may be used from several threads at once.
LibraryCutter *library_cutter_open(Bytes bitcode, Bytes index, Error *err);
void library_cutter_free(LibraryCutter *cutter);

// Appends a library that holds every symbol that `source` could name, and all that those use. Each word
// of the source selects the symbol of that name and all its mangled overloads. `needed` holds exact
// symbol names to keep as well, and receives those that the cut library needs from later libraries.
bool library_cut(Buffer *out, const LibraryCutter *cutter, Bytes source, StrList *needed, Error *err);
