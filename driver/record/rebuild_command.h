// The shell command that rebuilds a file from its record.
#pragma once

#include "format/container/container.h"
#include "record/record.h"

// Records leave warning flags out, and some warnings are errors unless they are turned off.
#define NO_WARNINGS_FLAG "-Wno-everything"

// `record` is that of one of the group's images. The command makes the whole bundle when one command can,
// and otherwise that image.
void rebuild_command_add(Buffer *out, const Record *record, const ImageGroup *group);
