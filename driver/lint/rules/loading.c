// What makes HIP or ROCr refuse the object. `hsacc inspect` asks format/runtime/loadable.h too.
#include "base/text.h"
#include "format/object/demangle.h"
#include "format/runtime/loadable.h"
#include "lint/rules/rules.h"

static bool report_refusal(void *context, const Refusal *refusal, Error *err) {
    static const LintRule rules[] = {[REFUSAL_NO_METADATA] = LINT_NO_METADATA,
                                     [REFUSAL_STRIPPED] = LINT_STRIPPED,
                                     [REFUSAL_NOT_EXPORTED] = LINT_NOT_EXPORTED,
                                     [REFUSAL_WRONG_SYMBOL] = LINT_WRONG_SYMBOL};
    (void)err; // the linter's own
    return linter_report(context, (Subject){rules[refusal->kind], refusal->kernel, NOWHERE, NOWHERE},
                         refusal->cure, "%s", refusal->cause);
}

static bool check_undefined(Linter *linter) {
    const CodeObject *object = linter->request->object;
    StrList undefined = {0};
    bool ok = !object->linked || !linter_wants(linter, LINT_UNDEFINED_SYMBOL) ||
              code_object_list_symbols(NULL, &undefined, object, linter->err);
    for (size_t i = 0; ok && i < undefined.count; i++)
        ok = linter_report(linter, (Subject){LINT_UNDEFINED_SYMBOL, NULL, NOWHERE, NOWHERE},
                           "link the file that defines it, unless the program defines it before loading",
                           "the symbol '%s' is undefined", demangle(&linter->words, undefined.items[i]));
    strlist_free(&undefined);
    return ok;
}

static bool read_metadata(bool *is_read, Linter *linter) {
    Error damage;
    *is_read = metadata_read(&linter->metadata, linter->request->object, &damage);
    if (!*is_read && damage.kind != ERROR_FAILED) {
        *linter->err = damage;
        return false;
    }
    return *is_read || linter->request->kernel ||
           linter_report(linter, (Subject){LINT_BAD_METADATA, NULL, NOWHERE, NOWHERE},
                         "mend the .amdgpu_metadata block, or get an intact copy", "%s", damage.message);
}

bool check_loading(Linter *linter) {
    bool has_metadata;
    if (!read_metadata(&has_metadata, linter))
        return false;
    return linter->request->kernel ||
           (loadable_check(linter->request->object, has_metadata ? &linter->metadata : NULL, report_refusal,
                           linter, linter->err) &&
            check_undefined(linter));
}
