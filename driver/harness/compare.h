// Comparing what a kernel wrote with what was expected.
#pragma once

#include "harness/description/description.h"

// Both hold the same number of elements. As in piglit, any NaN equals any NaN, and the padding of a vector of
// 3 does not count. When they differ, appends how many do, and a line for each of the first few with its
// index, the expected value, the value found and the error in ulp.
bool compare_values(Buffer *report, ElementType type, Bytes expected, Bytes found, Tolerance tolerance);
