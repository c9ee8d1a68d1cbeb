#include "lint/report/report.h"

#include "base/json.h"
#include "base/text.h"

static json_t *artifact(const char *path) {
    Buffer uri = {0};
    buffer_add_text(&uri, *path == '/' ? "file://" : "");
    for (; *path; path++) {
        if (is_word_char(*path) || strchr("/.-~", *path))
            buffer_add_char(&uri, *path);
        else
            buffer_printf(&uri, "%%%02X", (unsigned char)*path);
    }
    json_t *location = uri.failed ? NULL : json_pack("{ss}", "uri", buffer_text(&uri));
    buffer_free(&uri);
    return location;
}

// In a message, square brackets would make a link, and braces a placeholder.
static json_t *message(const char *first, const char *second) {
    Buffer text = {0};
    buffer_printf(&text, "%s%s%s", first, *second ? ": " : "", second);
    buffer_replace_all(&text, "\\", "\\\\");
    buffer_replace_all(&text, "[", "\\[");
    buffer_replace_all(&text, "]", "\\]");
    buffer_replace_all(&text, "{", "{{");
    buffer_replace_all(&text, "}", "}}");
    json_t *object = text.failed ? NULL : json_pack("{so}", "text", json_text(buffer_text(&text)));
    buffer_free(&text);
    return object;
}

static json_t *location(const LintOrigin *origin, const LintInstruction *instruction) {
    const SourcePlace *source = &instruction->source;
    if (!instruction->text)
        return json_pack("{s{so}}", "physicalLocation", "artifactLocation", artifact(origin->file));
    json_t *physical = source->file
                           ? json_pack("{so s{sI}}", "artifactLocation", artifact(source->file), "region",
                                       "startLine", (json_int_t)source->line)
                           : json_pack("{so s{sI}}", "artifactLocation", artifact(origin->file), "address",
                                       "absoluteAddress", (json_int_t)instruction->address);
    return json_pack("{so s[{so ss}] so}", "physicalLocation", physical, "logicalLocations", "decoratedName",
                     json_text(instruction->function), "kind", "function", "message",
                     message(instruction->text, ""));
}

json_t *lint_finding_sarif(const LintOrigin *origin, const LintFinding *finding) {
    json_t *related =
        finding->earlier.text ? json_pack("[o]", location(origin, &finding->earlier)) : json_array();
    return json_pack("{ss si ss so so s[o] so s{so so}}", "ruleId", finding->rule_name, "ruleIndex",
                     (int)finding->rule, "level", "error", "message", message(finding->cause, finding->cure),
                     "analysisTarget", artifact(origin->file), "locations", location(origin, &finding->at),
                     "relatedLocations", related, "properties", "target",
                     json_text(target_id(origin->target).text), "kernel",
                     json_text_unless_empty(finding->kernel));
}

json_t *lint_sarif_document(json_t *results, bool is_complete) {
    json_t *rules = json_array();
    for (LintRule rule = 0; rules && rule < LINT_RULE_COUNT; rule++) {
        if (json_array_append_new(rules, json_pack("{ss s{ss}}", "id", lint_rule_name(rule),
                                                   "shortDescription", "text", lint_rule_summary(rule))) !=
            0) {
            json_decref(rules);
            rules = NULL;
        }
    }
    return json_pack("{ss ss s[{s{s{ss ss so}} s[{sb}] so}]}", "$schema",
                     "https://json.schemastore.org/sarif-2.1.0.json", "version", "2.1.0", "runs", "tool",
                     "driver", "name", "hsacc", "version", HSACC_VERSION, "rules", rules, "invocations",
                     "executionSuccessful", is_complete, "results", results);
}
