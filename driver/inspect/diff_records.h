// How two builds differ, by their records.
#pragma once

#include "build/record.h"
#include "inspect/diff_list.h"

// `image` is for Difference.image.
void diff_records(DiffList *list, const char *image, const Record *a, const Record *b);
