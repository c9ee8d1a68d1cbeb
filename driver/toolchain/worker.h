// hsacc's side of the worker, the helper program in which comgr runs (see worker/main.c).
#pragma once

#include "base/hash.h"
#include "toolchain/toolchain.h"
#include "toolchain/wire.h"

#include <sys/types.h>

typedef struct Worker Worker;

// Returns while comgr is still loading. A worker may be used from several threads at once.
Worker *worker_start(const Toolchain *toolchain, Error *err);
// Ends its jobs and removes its scratch folder. Accepts NULL.
void worker_stop(Worker *worker);
// A private folder that lasts as long as the worker.
const char *worker_scratch(const Worker *worker);

// A process forked from the worker, which serves one job at a time.
typedef struct {
    int socket;
    int output;
    unsigned jobs_served;
    bool crashed;
    Worker *worker;
    pid_t parent; // the worker's process that forked it
} Session;

bool session_open(Session *session, Worker *worker, Error *err);
void session_close(Session *session);

// A new process spends as long on page faults and LLVM's start-up as on compiling a small kernel, so one
// that served a job well may serve the next. LLVM's options are global, and comgr resets only most of
// them: jobs share a process only when they give the same `settings`, a digest of all that may set one.
bool session_take(Session *session, Worker *worker, const Digest *settings, Error *err);
// In place of session_close.
void session_give_back(Session *session, Worker *worker, const Digest *settings);

// Sends a request and waits for the answer; the caller frees answer->storage. A WIRE_FAILED that has
// only a log counts as an answer. What the process printed is appended to `printed`.
bool session_call(WireMessage *answer, Buffer *printed, Session *session, WireKind kind, const Bytes *fields,
                  size_t count, Error *err);

typedef struct {
    const char *folder;
    const StrList *arguments; // as for clang, without -o
    Bytes standard_input;
    Buffer *lookups; // unless NULL, gets the report of lookup.h, also on failure
} ClangCall;

// Appends clang's output and messages. An error that clang reported is `in_log`.
bool session_run_clang(Buffer *output, Buffer *log, Session *session, const ClangCall *call, Error *err);
