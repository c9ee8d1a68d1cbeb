#include "build/diagnostics.h"

#include "base/hash.h"
#include "base/message.h"
#include "base/text.h"

#include <search.h>

// One diagnostic with its source lines and notes.
typedef struct {
    Bytes text;
    size_t last_target;
    size_t target_count;
    Buffer target_names;
} Message;

typedef VECTOR(Message) MessageList;

// "2 errors generated when compiling for gfx906."
static bool is_summary(Bytes line) {
    return line.size > 0 && is_digit(line.data[0]) && bytes_contain(line, " generated") &&
           !bytes_contain(line, ":");
}

// Takes one message off the front. A run of remarks is one report, whose lines mean nothing apart.
static bool next_message(Bytes *message, Bytes *log) {
    const uint8_t *start = log->data;
    bool has_head = false;
    bool in_remarks = false;
    LogLine line;
    for (Bytes rest = *log; log_next_line(&line, &rest); *log = rest) {
        bool remark = line.severity == SEVERITY_REMARK;
        bool head = line.severity > SEVERITY_NOTE;
        bool starts =
            (head && !(remark && in_remarks)) || bytes_start_with(line.line, "In file included from ");
        bool sums_up = !line.is_quoted && is_summary(line.line);
        if (sums_up && log->data == start)
            start = rest.data;
        else if (sums_up || (starts && has_head))
            break;
        has_head |= head;
        in_remarks |= remark;
    }
    *message = (Bytes){start, (size_t)(log->data - start)};
    return message->size > 0;
}

static bool add_message(MessageList *messages, Bytes text, const TargetList *targets, size_t target) {
    size_t index = 0;
    while (index < messages->count && !bytes_equal(messages->items[index].text, text))
        index++;
    if (index == messages->count && !VECTOR_PUSH(messages, (Message){.text = text, .last_target = SIZE_MAX}))
        return false;
    Message *message = &messages->items[index];
    if (message->last_target != target)
        buffer_printf(&message->target_names, "%s%s", message->target_count++ > 0 ? ", " : "",
                      target_id(&targets->items[target]).text);
    message->last_target = target;
    return true;
}

void diagnostics_merge(Buffer *out, const Bytes *logs, const TargetList *targets) {
    MessageList messages = {0};
    for (size_t target = 0; target < targets->count; target++)
        for (Bytes text, rest = logs[target]; next_message(&text, &rest);)
            out->failed |= !add_message(&messages, text, targets, target);
    for (size_t i = 0; i < messages.count; i++) {
        Message *message = &messages.items[i];
        buffer_add_bytes(out, message->text);
        if (message->target_count < targets->count)
            buffer_printf(out, "note: the above is for %s\n", buffer_text(&message->target_names));
        buffer_free(&message->target_names);
    }
    VECTOR_FREE(&messages);
}

// The notes under a warning or an error quote macros' values, so only its own line identifies it.
static Bytes identifying_part(Bytes message) {
    Bytes rest = message;
    for (LogLine line; log_next_line(&line, &rest);)
        if (line.severity >= SEVERITY_WARNING)
            return line.line;
    return message;
}

static int compare_digests(const void *left, const void *right) {
    return strcmp(((const Digest *)left)->hex, ((const Digest *)right)->hex);
}

static bool is_first_sight(SeenMessages *seen, Bytes message) {
    Digest *digest = malloc(sizeof *digest);
    if (!digest)
        return true;
    *digest = hash_bytes(identifying_part(message));
    Digest **kept = (Digest **)tsearch(digest, &seen->digests, compare_digests);
    if (kept && *kept == digest)
        return true;
    free(digest);
    return !kept;
}

void diagnostics_add_unseen(Buffer *out, SeenMessages *seen, Bytes log) {
    for (Bytes message; next_message(&message, &log);)
        if (is_first_sight(seen, message))
            buffer_add_bytes(out, message);
}

void diagnostics_forget(SeenMessages *seen) {
    tdestroy(seen->digests, free);
    seen->digests = NULL;
}
