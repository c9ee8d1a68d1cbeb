// Reporting what a check has found. The kernel runs on, and its dispatch fails at the end.
#pragma once

#include "sim/group.h"

// A work-item at an instruction.
typedef struct {
    const char *deed;               // "written", to be followed by " by work-item ..."
    uint64_t group;                 // in grid order
    unsigned item;                  // in its group
    const Instruction *instruction; // the second party of a finding may have none
} Party;

Party party_of(const char *deed, const Wave *wave, unsigned lane, const Instruction *instruction);

// True the first time that a dispatch sees this pair of instructions, in either order; `other` may be NULL.
bool finding_is_new(Dispatch *dispatch, Check check, const Instruction *one, const Instruction *other);
// Whether an earlier dispatch has reported that pair.
bool finding_was_reported(const Dispatch *dispatch, Check check, const Instruction *one,
                          const Instruction *other);
// `other` may be NULL.
void finding_report(Dispatch *dispatch, Check check, const char *cause, const Party *one, const Party *other);
void finding_report_as(FindingWeight weight, Dispatch *dispatch, Check check, const char *cause,
                       const Party *one, const Party *other);
// For one that no work-item has a part in.
void finding_report_text(Dispatch *dispatch, FindingPlace place, const Error *text);
