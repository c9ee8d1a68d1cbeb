// Ctrl-C and its kin.
#pragma once

#include "base/error.h"

// From here on the first such signal interrupts the work (see base/os/interrupt.h), so that it can clean up.
bool signals_defer(Error *err);
// If one came, ends the program by it, as the caller's shell expects.
void signals_deliver(void);
// Before hsacc becomes another program, which would inherit the signals that it ignores.
void signals_restore(void);
