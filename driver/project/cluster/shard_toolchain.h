// Keeps the shards of one build to one toolchain, through a file in the output folder's .hsacc/.
#pragma once

#include "project/variants.h"

// The first caller records its toolchain, and a later one fails if its own differs.
bool shard_toolchain_agree(Variants *variants, const char *output_folder, Error *err);
// Leaves the choice to the next caller.
void shard_toolchain_forget(const char *output_folder);
