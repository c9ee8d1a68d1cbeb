#include "record/rebuild_command.h"

#include "base/text.h"
#include "options/build_time.h"
#include "options/language.h"
#include "options/recipe.h"

#include <inttypes.h>

static void add_inputs(StrList *words, const Record *record) {
    const char *forced = NULL;
    for (size_t i = 0; i < record->inputs.count; i++) {
        const RecordEntry *input = &record->inputs.items[i];
        const char *implied = forced ? forced : language_name(language_by_suffix(input->name));
        if (!text_equal(implied, input->detail)) {
            STRLIST_ADD(words, "-x", input->detail);
            forced = text_equal(input->detail, language_name(LANGUAGE_NONE)) ? NULL : input->detail;
        }
        bool looks_like_flag = strchr("-@", *input->name) && !text_equal(input->name, "-");
        strlist_addf(words, "%s%s", looks_like_flag ? "./" : "", input->name);
    }
}

static void add_command(Buffer *out, const Record *record, const char *targets) {
    if (record->has_epoch)
        buffer_printf(out, EPOCH_VARIABLE "=%" PRIu64 " ", record->epoch);
    StrList words = {0};
    STRLIST_ADD(&words, "hsacc", targets);
    for (size_t i = 1; i < record->flags.count; i++)
        strlist_add(&words, record->flags.items[i]);
    if (record->recipe != RECIPE_NEWEST)
        strlist_addf(&words, "--recipe=%u", record->recipe);
    STRLIST_ADD(&words, NO_WARNINGS_FLAG, "--root=.");
    add_inputs(&words, record);
    text_add_command(out, &words);
    out->failed |= words.failed;
    strlist_free(&words);
}

// Whether the commands for all entries differ in their targets alone, which are then listed.
static bool list_targets(Buffer *targets, const Record *record, const ImageGroup *group) {
    Buffer own = {0};
    add_command(&own, record, "");
    bool alike = true;
    for (size_t i = 0; alike && i < group->count; i++) {
        Record other = {0};
        Buffer command = {0};
        Error reported_with_that_entry;
        alike = record_read(&other, group->images[i].bytes, &reported_with_that_entry) && other.present;
        if (alike) {
            add_command(&command, &other, "");
            alike = bytes_equal(buffer_bytes(&own), buffer_bytes(&command));
            buffer_printf(targets, "%s%s", i == 0 ? "-mcpu=" : ",",
                          text_after(other.flags.items[0], "-mcpu="));
        }
        buffer_free(&command);
        record_free(&other);
    }
    buffer_free(&own);
    return alike && !targets->failed;
}

void rebuild_command_add(Buffer *out, const Record *record, const ImageGroup *group) {
    enum { MOST_ENTRIES = 64 }; // each entry reads the records of all
    Buffer targets = {0};
    if (group->kind == GROUP_BUNDLE && group->count <= MOST_ENTRIES &&
        list_targets(&targets, record, group)) {
        add_command(out, record, buffer_text(&targets));
        buffer_printf(out, "%s -o rebuilt.hipfb", group->compression ? " --offload-compress" : "");
    } else {
        add_command(out, record, record->flags.items[0]);
        buffer_add_text(out, " -o rebuilt.hsaco");
    }
    buffer_free(&targets);
}
