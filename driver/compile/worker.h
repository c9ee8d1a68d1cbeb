// hsacc's side of the worker, the helper program in which comgr runs (see worker/main.c).
#pragma once

#include "base/strlist.h"
#include "compile/wire.h"

typedef struct Worker Worker;

// Returns while comgr is still loading. A worker may be used from several threads at once.
Worker *worker_start(const char *comgr_library, Error *err);
// Ends its jobs and removes its scratch folder. Accepts NULL.
void worker_stop(Worker *worker);
// A private folder that lasts as long as the worker.
const char *worker_scratch(const Worker *worker);

// One job's process.
typedef struct {
    int socket;
    int output;
    bool crashed;
} Session;

typedef enum {
    SESSION_FORKED,
    SESSION_WARM_UP, // runs in the worker itself; later sessions wait for it and inherit its state
} SessionKind;

bool session_open(Session *session, Worker *worker, SessionKind kind, Error *err);
void session_close(Session *session);

// Sends a request and waits for the answer; the caller frees answer->storage. A WIRE_FAILED that has
// only a log counts as an answer. What the process printed is appended to `printed`.
bool session_call(WireMessage *answer, Buffer *printed, Session *session, WireKind kind, const Bytes *fields,
                  size_t count, Error *err);

typedef struct {
    const char *folder;
    const StrList *arguments; // as for clang, without -o
    Bytes standard_input;
} ClangCall;

// Appends clang's output and messages. Fails with an empty message when clang reported the errors.
bool session_run_clang(Buffer *output, Buffer *log, Session *session, const ClangCall *call, Error *err);
