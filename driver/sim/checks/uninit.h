// The uninit check, where it meets memory: which bits were written, and where a doubted value may go.
#pragma once

#include "sim/checks/shadow.h"

void uninit_check(const Transfer *transfer);
