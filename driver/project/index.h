// index.json: every output's parameters, hash and use of the GPU.
#pragma once

#include "project/variants.h"

#define INDEX_FILE_NAME "index.json"
enum { INDEX_VERSION = 1 };

// Leaves the file alone when it would be the same. It holds no time and no absolute path.
bool index_write(const Variants *variants, Journal *journal, Error *err);

// "ok"; or "failed" or "pending", for which a file, if there is one, is from an earlier build.
const char *output_status(const Output *output);
