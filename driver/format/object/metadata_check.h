// Saying what is wrong with the metadata in an assembly file, of which LLVM says only that it is invalid.
#pragma once

#include "base/bytes.h"
#include "base/error.h"

// Fails with the first mistake in the YAML, and its line there, from 1.
bool metadata_check_yaml(unsigned *line, Bytes text, Error *err);
