// Unpacking a Debian package, through libarchive.
#pragma once

#include "base/bytes.h"
#include "base/error.h"

// Writes the files that a compile can use below `root`, which is absolute and holds no link. An entry that
// would land or point outside it is an error.
bool unpack_package(const char *root, Bytes package, Error *err);
