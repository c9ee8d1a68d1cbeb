// Target IDs such as gfx90a:sramecc+:xnack-.
#pragma once

#include "base/error.h"
#include "base/strlist.h"
#include "base/vector.h"
#include "format/target/processor.h"

typedef enum { FEATURE_ANY, FEATURE_OFF, FEATURE_ON } FeatureSetting;

// Portable SPIR-V, which stands where a processor does.
#define TARGET_SPIRV64 "spirv64"

enum { TARGET_NAME_SIZE = 32, TARGET_TEXT_SIZE = 64 };

typedef struct {
    char name[TARGET_NAME_SIZE]; // the processor's canonical name
    const Processor *processor;  // NULL for one that is not in the table
    FeatureSetting sramecc;
    FeatureSetting xnack;
} Target;

typedef VECTOR(Target) TargetList;

typedef struct {
    char text[TARGET_TEXT_SIZE];
} TargetText;

// Reads one target as a person types it. A well-formed gfx name that is not in the table is accepted,
// since a newer toolchain may know it. Anything else is an ERROR_USAGE with a suggestion.
bool target_parse(Target *target, const char *text, Error *err);
// Appends the words of a list separated by commas, semicolons or spaces, without rocminfo's "Name:".
void target_list_split(StrList *words, const char *text);
// Appends the targets of such a list, leaving out repeats.
// A list with no target is an ERROR_USAGE.
bool target_list_parse(TargetList *list, const char *text, Error *err);
// Appends one target unless the list has it.
bool target_list_add(TargetList *list, const Target *target, Error *err);

// Whether -mcpu=`wanted` picks out code for `target`: the same processor, and no feature set the other way.
bool target_picks(const Target *wanted, const Target *target);
// Whether any target of the list does. An empty list picks everything.
bool target_list_picks(const TargetList *list, const Target *target);

// The canonical ID: "gfx90a:sramecc+:xnack-".
TargetText target_id(const Target *target);
// The ID as it stands in a file name: "gfx90a_sramecc+_xnack-".
TargetText target_file_tag(const Target *target);
bool target_equal(const Target *a, const Target *b);
bool target_is_generic(const Target *target);
bool target_is_spirv64(const Target *target);
// Sets the features that a target leaves out as most machines have them: sramecc on, xnack off.
Target target_usual_features(Target target);
