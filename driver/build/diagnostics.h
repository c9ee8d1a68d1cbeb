// Merging the compiler's messages for several targets, so that each is shown once.
#pragma once

#include "base/buffer.h"
#include "format/target/target.h"

// `logs` has one entry per target. A message that only some targets gave is followed by their names.
void diagnostics_merge(Buffer *out, const Bytes *logs, const TargetList *targets);

// The messages that a build has shown. Starts zeroed.
typedef struct {
    void *digests;
} SeenMessages;

// Appends the messages of `log` that are new.
void diagnostics_add_unseen(Buffer *out, SeenMessages *seen, Bytes log);
void diagnostics_forget(SeenMessages *seen);
