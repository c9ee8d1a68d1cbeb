// hsacc devices --self-test
#pragma once

#include "cli/commands.h"

#include "options/options.h"

#include <jansson.h>

#define SELF_TEST_REPORT "hsacc-self-test.json"

// Takes over `gpus`, which goes into the report. `path` may be NULL.
ExitStatus run_self_test(const Options *options, json_t *gpus, const char *path, bool prints_json);
