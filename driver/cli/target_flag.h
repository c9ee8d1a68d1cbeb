// -mcpu, where it picks code out of a file.
#pragma once

#include "base/flags.h"

FlagHandler flag_add_targets; // TargetList
