// The "key: value" lines of a test description.
#pragma once

#include "harness/description/argument_line.h"

typedef enum { SECTION_NONE = 0, SECTION_CONFIG = 1, SECTION_TEST = 2 } Section;

// What the keys of a section write to.
typedef struct {
    TestDescription *description;
    Section section;
    TestCase test;                  // in [config], the defaults for every test
    VECTOR(TestArgument) arguments; // one for each line
    ArgumentStore store;
} SectionValues;

// May change `value` in place.
bool description_key_apply(SectionValues *values, const char *key, char *value, Error *err);
