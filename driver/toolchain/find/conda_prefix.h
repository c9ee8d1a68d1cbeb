// Undoing what conda does to a library when it installs it.
//
// A package is built under a placeholder prefix of 255 bytes. In each C string that holds it, the
// installer writes the real prefix, moves the rest of the string up, and fills the gap with NULs.
#pragma once

#include "base/hash.h"

// A digest of the library that is the same in every conda prefix. Elsewhere it depends on the bytes alone.
Digest conda_neutral_digest(Bytes library, const char *prefix);
