#include "format/target/target.h"

#include "base/text.h"
#include "format/target/triple.h"

#include <stdio.h>
#include <strings.h>

enum { LONGEST_TYPED_TARGET = 127 };

static const char list_separators[] = ",; \t\r\n";
// rocminfo prints this before a target.
static const char label[] = "Name:";

// What may stand before the triple in a bundle entry.
static const char *const kinds[] = {"", "hipv4-", "hip-"};
static const char *const nvidia_prefixes[] = {"sm_", "sm-", "compute_", "lto_"};

// Returns how much of `text` comes before the target ID.
static size_t read_triple(Triple *triple, const char *text) {
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const char *rest = text_after(text, kinds[i]);
        if (rest && triple_parse(triple, rest) && triple->is_hsa)
            return strlen(kinds[i]) + triple->length;
    }
    *triple = (Triple){0};
    return 0;
}

// "gfx", a major version from 6 to 19, and then a minor version and a stepping, or a generic's ending.
static bool is_well_formed(const char *name) {
    const char *at = text_after(name, "gfx");
    if (at && at[0] >= '6' && at[0] <= '9')
        at += 1;
    else if (at && at[0] == '1' && is_digit(at[1]))
        at += 2;
    else
        return false;
    if (is_digit(at[0]))
        return at[1] && strchr("0123456789abcdef", at[1]) && !at[2];
    return text_equal(at[0] == '-' && is_digit(at[1]) ? at + 2 : at, "-generic");
}

static bool is_nvidia_name(const char *name) {
    for (size_t i = 0; i < COUNT_OF(nvidia_prefixes); i++)
        if (text_starts_with(name, nvidia_prefixes[i]))
            return true;
    return text_starts_with(name, "sm") && is_digit(name[2]);
}

static const Processor *closest_processor(const char *name) {
    StrList names = {0};
    for (size_t i = 0; processor_at(i); i++) {
        strlist_add(&names, processor_at(i)->name);
        strlist_split(&names, processor_at(i)->aliases, " ");
    }
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < names.count; i++)
        suggestion_offer(&suggestion, names.items[i]);
    const Processor *closest = suggestion.best ? processor_by_name(suggestion.best) : NULL;
    strlist_free(&names);
    return closest;
}

static const Processor *intended_processor(const char *name) {
    char completed[LONGEST_TYPED_TARGET + sizeof "gfx"];
    snprintf(completed, sizeof completed, "gfx%s", name);
    const Processor *found = processor_by_name(completed);
    if (!found)
        found = processor_by_product(name);
    return found ? found : closest_processor(name);
}

static bool refuse_processor(const char *name, Error *err) {
    if (is_nvidia_name(name)) {
        error_record(err, ERROR_USAGE, 0, "'%s' is an NVIDIA target, and hsacc compiles for AMD GPUs", name);
    } else {
        error_record(err, ERROR_USAGE, 0, "unknown processor '%s'", name);
        if (strstr(name, "spir"))
            return error_note(err, "the SPIR-V that hsacc writes is the target '" TARGET_SPIRV64
                                   "', from OpenCL C");
        const Processor *intended = intended_processor(name);
        if (intended)
            return error_note(err, "did you mean '%s'?", intended->name);
    }
    return error_note(err, "AMD processors have names like gfx906; 'hsacc targets' lists them");
}

static bool set_processor(Target *target, const char *name, Error *err) {
    target->processor = processor_by_name(name);
    if (!target->processor && !is_well_formed(name) && !text_equal(name, TARGET_SPIRV64))
        return refuse_processor(name, err);
    snprintf(target->name, sizeof target->name, "%.*s", TARGET_NAME_SIZE - 1,
             target->processor ? target->processor->name : name);
    return true;
}

static bool refuse_feature(const char *feature, const char *typed, Error *err) {
    error_record(err, ERROR_USAGE, 0, "unknown feature '%s' in target '%s'", feature, typed);
    Suggestion suggestion = {.typed = feature};
    suggestion_offer(&suggestion, "sramecc");
    suggestion_offer(&suggestion, "xnack");
    if (suggestion.best)
        return error_note(err, "did you mean '%s'?", suggestion.best);
    if (text_equal(feature, "wavefrontsize64") || text_equal(feature, "cumode") ||
        text_equal(feature, "tgsplit"))
        return error_note(err, "that is not part of a target; use -m%s or -mno-%s", feature, feature);
    return error_note(err, "a target can name only sramecc and xnack, as in gfx90a:sramecc+:xnack-");
}

// FEATURE_ANY stands for a feature that was typed without a sign.
static bool set_feature(Target *target, const char *feature, FeatureSetting value, const char *typed,
                        Error *err) {
    bool is_xnack = text_equal(feature, "xnack");
    if (!is_xnack && !text_equal(feature, "sramecc") && !text_equal(feature, "sram-ecc"))
        return refuse_feature(feature, typed, err);
    if (target_is_spirv64(target) ||
        (target->processor &&
         !(target->processor->flags & (is_xnack ? PROCESSOR_XNACK : PROCESSOR_SRAMECC)))) {
        error_record(err, ERROR_USAGE, 0, "%s does not have the %s feature", target->name, feature);
        return error_note(err, "leave %s out of '%s'", feature, typed);
    }
    if (value == FEATURE_ANY) {
        error_record(err, ERROR_USAGE, 0, "feature '%s' in target '%s' needs a + or - after it", feature,
                     typed);
        return error_note(err, "write %s+ for on or %s- for off, or leave it out to run with either", feature,
                          feature);
    }
    FeatureSetting *setting = is_xnack ? &target->xnack : &target->sramecc;
    if (*setting != FEATURE_ANY) {
        error_record(err, ERROR_USAGE, 0, "target '%s' names %s twice", typed, feature);
        return error_note(err, "to build both ways, give two targets: %s:%s+,%s:%s-", target->name, feature,
                          target->name, feature);
    }
    *setting = value;
    return true;
}

static FeatureSetting take_sign(char *feature) {
    size_t length = strlen(feature);
    if (length == 0 || !strchr("+-", feature[length - 1]))
        return FEATURE_ANY;
    FeatureSetting value = feature[length - 1] == '+' ? FEATURE_ON : FEATURE_OFF;
    feature[length - 1] = '\0';
    return value;
}

// With the separator '+' this is the spelling of code objects v2 and v3, which lists what is on.
static bool set_features(Target *target, char *features, char separator, const char *typed, Error *err) {
    const char separators[] = {separator, '\0'};
    for (char *feature; (feature = strsep(&features, separators));) {
        FeatureSetting value = separator == '+' ? FEATURE_ON : take_sign(feature);
        if (!*feature) {
            error_record(err, ERROR_USAGE, 0, "target '%s' has a '%c' with no feature after it", typed,
                         separator);
            return error_note(err, "features are written as in gfx90a:sramecc+:xnack-");
        }
        if (!set_feature(target, feature, value, typed, err))
            return false;
    }
    return true;
}

static const char *skip_spaces(const char *text) {
    while (is_space(*text))
        text++;
    return text;
}

static const char *without_label(const char *text) {
    text = skip_spaces(text);
    return strncasecmp(text, label, strlen(label)) == 0 ? skip_spaces(text + strlen(label)) : text;
}

static bool copy_trimmed_lower_case(char copy[LONGEST_TYPED_TARGET + 1], const char *text, Error *err) {
    size_t length = strlen(text);
    while (length > 0 && is_space(text[length - 1]))
        length--;
    if (length > LONGEST_TYPED_TARGET)
        return error_usage(err, "'%.32s...' is too long to be a target", text);
    for (size_t i = 0; i < length; i++)
        copy[i] = (char)(text[i] >= 'A' && text[i] <= 'Z' ? text[i] - 'A' + 'a' : text[i]);
    copy[length] = '\0';
    return true;
}

bool target_parse(Target *target, const char *text, Error *err) {
    char copy[LONGEST_TYPED_TARGET + 1];
    if (!copy_trimmed_lower_case(copy, without_label(text), err))
        return false;
    if (strpbrk(copy, list_separators) && strstr(copy, "gfx"))
        return error_usage(err, "'%s' is a list, and one target is wanted here", text) ||
               error_note(err, "a target has no spaces, as in gfx90a:sramecc+:xnack-");
    Triple triple;
    char *name = copy + read_triple(&triple, copy);
    char *name_end = name + strcspn(name, ":+");
    char separator = *name_end;
    *name_end = '\0';
    if (!*name)
        name = triple.processor;
    if (!*name) {
        error_record(err, ERROR_USAGE, 0, "target '%s' names no processor", text);
        return error_note(err, "'hsacc targets' lists the processors");
    }
    Target parsed = {0};
    if (!set_processor(&parsed, name, err) ||
        (separator && !set_features(&parsed, name_end + 1, separator, text, err)))
        return false;
    if (!triple_covers(&triple, &parsed))
        return error_usage(err, "the triple in '%s' is not one for %s", text, parsed.name) ||
               error_note(err, "give the processor alone, as in %s", parsed.name);
    *target = parsed;
    return true;
}

bool target_list_add(TargetList *list, const Target *target, Error *err) {
    for (size_t i = 0; i < list->count; i++)
        if (target_equal(&list->items[i], target))
            return true;
    return VECTOR_PUSH(list, *target) || error_no_memory(err);
}

void target_list_split(StrList *words, const char *text) {
    StrList all = {0};
    strlist_split(&all, text, list_separators);
    for (size_t i = 0; i < all.count; i++)
        if (*without_label(all.items[i]))
            strlist_add(words, all.items[i]);
    words->failed |= all.failed;
    strlist_free(&all);
}

bool target_list_parse(TargetList *list, const char *text, Error *err) {
    StrList words = {0};
    target_list_split(&words, text);
    bool ok = strlist_check(&words, err);
    if (ok && words.count == 0) {
        error_record(err, ERROR_USAGE, 0, "the list of targets is empty");
        ok = error_note(err, "name a processor such as gfx906; 'hsacc targets' lists them");
    }
    for (size_t i = 0; ok && i < words.count; i++) {
        Target target;
        ok = target_parse(&target, words.items[i], err) && target_list_add(list, &target, err);
    }
    strlist_free(&words);
    return ok;
}

TargetText target_id(const Target *target) {
    static const char *const sramecc[] = {
        [FEATURE_ANY] = "", [FEATURE_OFF] = ":sramecc-", [FEATURE_ON] = ":sramecc+"};
    static const char *const xnack[] = {
        [FEATURE_ANY] = "", [FEATURE_OFF] = ":xnack-", [FEATURE_ON] = ":xnack+"};
    TargetText id;
    snprintf(id.text, sizeof id.text, "%s%s%s", target->name, sramecc[target->sramecc], xnack[target->xnack]);
    return id;
}

TargetText target_file_tag(const Target *target) {
    TargetText tag = target_id(target);
    for (char *colon = tag.text; (colon = strchr(colon, ':'));)
        *colon = '_';
    return tag;
}

bool target_equal(const Target *a, const Target *b) {
    return text_equal(a->name, b->name) && a->sramecc == b->sramecc && a->xnack == b->xnack;
}

bool target_is_generic(const Target *target) {
    return text_ends_with(target->name, "-generic");
}

bool target_is_spirv64(const Target *target) {
    return text_equal(target->name, TARGET_SPIRV64);
}

static bool features_agree(FeatureSetting a, FeatureSetting b) {
    return a == FEATURE_ANY || b == FEATURE_ANY || a == b;
}

bool target_picks(const Target *wanted, const Target *target) {
    return strcmp(wanted->name, target->name) == 0 && features_agree(wanted->xnack, target->xnack) &&
           features_agree(wanted->sramecc, target->sramecc);
}

bool target_list_picks(const TargetList *list, const Target *target) {
    for (size_t i = 0; i < list->count; i++)
        if (target_picks(&list->items[i], target))
            return true;
    return list->count == 0;
}

Target target_usual_features(Target target) {
    unsigned flags = target.processor ? target.processor->flags : 0;
    if (flags & PROCESSOR_SRAMECC && target.sramecc == FEATURE_ANY)
        target.sramecc = FEATURE_ON;
    if (flags & PROCESSOR_XNACK && target.xnack == FEATURE_ANY)
        target.xnack = FEATURE_OFF;
    return target;
}
