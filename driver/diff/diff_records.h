// How two builds differ, by their records.
#pragma once

#include "diff/diff_list.h"
#include "record/record.h"

// `image` is for Difference.image.
void diff_records(DiffList *list, const char *image, const Record *a, const Record *b);
