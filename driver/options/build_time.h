// The time that __DATE__, __TIME__ and __TIMESTAMP__ show.
#pragma once

#include "base/strlist.h"

#define EPOCH_VARIABLE "SOURCE_DATE_EPOCH"
#define LATEST_EPOCH 253402300799ULL // the end of the year 9999

// That variable's value; 0 when it is unset or empty.
bool build_time_from_environment(uint64_t *epoch, Error *err);
void build_time_add_clang_flags(StrList *flags, uint64_t epoch, bool by_macros);
