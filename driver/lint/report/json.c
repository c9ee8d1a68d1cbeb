#include "lint/report/report.h"

#include "base/json.h"

static json_t *instruction_json(const LintInstruction *instruction) {
    if (!instruction->text)
        return json_null();
    const SourcePlace *source = &instruction->source;
    return json_pack("{so so sI sI so so}", "text", json_text(instruction->text), "function",
                     json_text(instruction->function), "offset", (json_int_t)instruction->offset, "address",
                     (json_int_t)instruction->address, "file", json_text_unless_empty(source->file), "line",
                     source->file ? json_integer(source->line) : json_null());
}

json_t *lint_finding_json(const LintOrigin *origin, const LintFinding *finding) {
    return json_pack("{ss so so so so so so so so}", "rule", finding->rule_name, "file",
                     json_text(origin->file), "place", json_text(origin->place), "target",
                     json_text(target_id(origin->target).text), "kernel",
                     json_text_unless_empty(finding->kernel), "message", json_text(finding->cause), "cure",
                     json_text(finding->cure), "instruction", instruction_json(&finding->at), "earlier",
                     instruction_json(&finding->earlier));
}

json_t *lint_json_document(json_t *findings, const LintTally *tally, bool read_all) {
    return json_pack("{si sb so sI sI sI sI sI}", "version", 1, "read_all", read_all, "findings", findings,
                     "functions", (json_int_t)tally->functions, "instructions",
                     (json_int_t)tally->instructions, "unknown_instructions",
                     (json_int_t)tally->unknown_instructions, "unknown_targets",
                     (json_int_t)tally->unknown_targets, "stray_bytes", (json_int_t)tally->stray_bytes);
}
