// Sharing the cores among the launches of all programs on the machine.
#pragma once

#include "base/vector.h"

#include <stdint.h>

typedef VECTOR(int) CoreClaims;

// Claims up to `wanted` cores that no other launch has, and returns how many threads to run: at least one.
unsigned cores_claim(CoreClaims *claims, uint64_t wanted);
void cores_release(CoreClaims *claims);
