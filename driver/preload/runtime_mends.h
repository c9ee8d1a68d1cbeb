// Two of ROCr's functions that go wrong here and not on a usual machine.
#pragma once

// Finds the originals, in the library that holds that address.
void runtime_mends_start(const void *within_rocr);
