// The names of the rules, and sets of them.
#pragma once

#include "base/error.h"

#include <stdint.h>

typedef enum {
#define RULE(identifier, ...) LINT_##identifier,
#include "lint/rules.def"
#undef RULE
    LINT_RULE_COUNT
} LintRule;

typedef uint64_t LintRules;
#define LINT_BIT(rule) ((LintRules)1 << (rule))

// Zero-initialised, it chooses the usual rules.
typedef struct {
    LintRules enabled, disabled;
} LintChoice;

const char *lint_rule_name(LintRule rule);
const char *lint_rule_summary(LintRule rule);
LintRules lint_rules_chosen(LintChoice choice);
// Adds the rules of a list with commas. An unknown name is an ERROR_USAGE.
bool lint_rules_parse(LintRules *rules, const char *list, Error *err);
