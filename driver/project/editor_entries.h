// A manifest's sources in compile_commands.json.
#pragma once

#include "build/compile_commands.h"
#include "project/variants.h"

// Beside the manifest, where clangd looks. An editor shows one form of a source: that of its first output.
bool editor_entries_write(Variants *variants, Error *err);
