// The race check: conflicting accesses that nothing orders.
#pragma once

#include "sim/checks/shadow.h"

void race_check(const Transfer *transfer);
// Frees what is remembered of the area's accesses.
void race_forget(Area *area);
