// clang keeps the static, inline and template variables that the host's code uses in a set that is ordered by
// their addresses in memory. With two or more, the order in which it emits them differs from run to run.
#pragma once

#include "base/bytes.h"

// Whether a relocatable object may have two such variables. The answer does not depend on their order.
bool hip_variables_may_change_places(Bytes object);
