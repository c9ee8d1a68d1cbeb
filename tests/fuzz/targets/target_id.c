// Target IDs as people type them, and as bundles name them.
#include "format/runtime/runtime.h"
#include "format/target/entry_id.h"
#include "fuzz.h"

#include <stdlib.h>

static void check_canonical_form(const Target *target) {
    Target again;
    Error err;
    REQUIRE(target_parse(&again, target_id(target).text, &err));
    REQUIRE(target_equal(target, &again) && target_picks(target, &again));
    REQUIRE(!strpbrk(target_file_tag(target).text, "/: "));
}

void fuzz_one(Bytes input) {
    char *text = fuzz_text(input);
    Target target;
    TargetList list = {0};
    Runtime runtime;
    Error err;
    if (ACCEPTED(target_parse(&target, text, &err), &err))
        check_canonical_form(&target);
    bool listed = ACCEPTED(target_list_parse(&list, text, &err), &err);
    REQUIRE(!listed || list.count > 0);
    for (size_t i = 0; listed && i < list.count; i++) {
        check_canonical_form(&list.items[i]);
        REQUIRE(i == 0 || !target_equal(&list.items[0], &list.items[i]));
    }
    target = entry_id_target(text);
    REQUIRE(!strchr(target_file_tag(&target).text, '/'));
    (void)ACCEPTED(runtime_parse(&runtime, text, &err), &err);
    VECTOR_FREE(&list);
    free(text);
}
