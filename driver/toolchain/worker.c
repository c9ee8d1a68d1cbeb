#include "toolchain/worker.h"

#include "base/message.h"
#include "base/os/file.h"
#include "base/os/path.h"
#include "base/os/process.h"
#include "base/text.h"
#include "store/facts.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

// Both bound the memory that kept processes hold.
enum { MOST_IDLE_SESSIONS = 64, MOST_JOBS_PER_SESSION = 100 };

enum { DYING_MILLISECONDS = 2000 };

typedef struct {
    Session session;
    Digest settings;
} IdleSession;

struct Worker {
    pthread_mutex_t idle_lock;
    IdleSession idle[MOST_IDLE_SESSIONS]; // oldest first
    size_t idle_count;
    Arena arena;
    const char *scratch;
    Toolchain toolchain;
    pthread_mutex_t process_lock; // guards what follows, and the arena
    int control;
    pid_t pid;
};

// clang and comgr read many variables that change their output, so the worker gets only these.
static void add_environment(StrList *environment, const Worker *worker) {
    static const char *const inherited[] = {"LD_LIBRARY_PATH", "ASAN_OPTIONS", "UBSAN_OPTIONS"};
    for (size_t i = 0; i < COUNT_OF(inherited); i++)
        if (getenv(inherited[i]))
            strlist_addf(environment, "%s=%s", inherited[i], getenv(inherited[i]));
    strlist_addf(environment, "TMPDIR=%s", worker->scratch);
    // Left alone, comgr guesses where LLVM is, and may guess a folder relative to the sources.
    STRLIST_ADD(environment, "LLVM_PATH=/hsacc/llvm", "AMD_COMGR_CACHE=0", "AMD_COMGR_USE_VFS=0", "TZ=UTC0");
}

static bool spawn(Worker *worker, Error *err) {
    const Toolchain *toolchain = &worker->toolchain;
    const char *program = process_find_helper(&worker->arena, "hsacc-worker", err);
    int ends[2];
    if (!program)
        return false;
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return error_system(err, errno, "cannot create a socket for the worker");
    worker->control = ends[0];
    StrList arguments = {0};
    StrList environment = {0};
    toolchain_add_program(&arguments, toolchain, program);
    STRLIST_ADD(&arguments, toolchain->library, worker->scratch);
    add_environment(&environment, worker);
    bool ok = process_start(&worker->pid, &(ProcessSpec){&arguments, &environment, ends[1], 0}, err);
    close(ends[1]);
    strlist_free(&environment);
    strlist_free(&arguments);
    return ok;
}

static void end_process(Worker *worker) {
    if (worker->control >= 0) {
        // Unlike close, this also reaches the worker when a forked copy of us holds the socket.
        shutdown(worker->control, SHUT_RDWR);
        close(worker->control);
    }
    if (worker->pid > 0)
        process_wait(worker->pid);
    worker->control = -1;
    worker->pid = 0;
}

Worker *worker_start(const Toolchain *toolchain, Error *err) {
    Worker *worker = calloc(1, sizeof *worker);
    if (!worker) {
        (void)error_no_memory(err);
        return NULL;
    }
    worker->control = -1;
    worker->toolchain = toolchain_copy(&worker->arena, toolchain);
    pthread_mutex_init(&worker->process_lock, NULL);
    pthread_mutex_init(&worker->idle_lock, NULL);
    worker->scratch = folder_create_temporary(&worker->arena, folder_for_temporaries(&worker->arena), err);
    if (worker->scratch && spawn(worker, err)) {
        // While comgr loads. A file written just now would look as if it had changed during the first job.
        facts_await_tick();
        return worker;
    }
    worker_stop(worker);
    return NULL;
}

void worker_stop(Worker *worker) {
    if (!worker)
        return;
    for (size_t i = 0; i < worker->idle_count; i++)
        session_close(&worker->idle[i].session);
    pthread_mutex_destroy(&worker->idle_lock);
    pthread_mutex_destroy(&worker->process_lock);
    end_process(worker);
    if (worker->scratch)
        folder_remove(worker->scratch); // in case the worker was killed
    arena_free(&worker->arena);
    free(worker);
}

const char *worker_scratch(const Worker *worker) {
    return worker->scratch;
}

// Neither end of an idle socket says anything, until the other is gone.
static bool hangs_up_within(int socket, int milliseconds) {
    return socket < 0 || poll(&(struct pollfd){.fd = socket, .events = POLLIN}, 1, milliseconds) > 0;
}

static bool has_hung_up(int socket) {
    return hangs_up_within(socket, 0);
}

// A dying worker drops its jobs before its own socket, and would take the next job with it.
static void await_end_of_parent(const Session *session) {
    Worker *worker = session->worker;
    pthread_mutex_lock(&worker->process_lock);
    if (worker->pid == session->parent && hangs_up_within(worker->control, DYING_MILLISECONDS))
        end_process(worker);
    pthread_mutex_unlock(&worker->process_lock);
}

static bool is_dead(const Session *idle) {
    Worker *worker = idle->worker;
    pthread_mutex_lock(&worker->process_lock);
    bool orphaned = worker->pid != idle->parent;
    pthread_mutex_unlock(&worker->process_lock);
    return orphaned || has_hung_up(idle->socket);
}

// A worker that was killed is started again, once for each job.
static bool send_job(Session *session, const WireJob *job, Error *err) {
    Worker *worker = session->worker;
    pthread_mutex_lock(&worker->process_lock);
    bool ok = !has_hung_up(worker->control) && wire_send_job(worker->control, job, err);
    if (!ok && has_hung_up(worker->control)) {
        end_process(worker);
        ok = spawn(worker, err) && wire_send_job(worker->control, job, err);
    }
    session->parent = worker->pid;
    pthread_mutex_unlock(&worker->process_lock);
    return ok;
}

bool session_open(Session *session, Worker *worker, Error *err) {
    *session = (Session){.socket = -1, .output = -1, .worker = worker};
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return error_system(err, errno, "cannot create a socket for a job");
    session->socket = ends[0];
    session->output = memfd_create("printed", MFD_CLOEXEC);
    WireJob job = {.socket = ends[1], .output = session->output};
    bool ok = (session->output >= 0 || error_system(err, errno, "cannot create a memory file")) &&
              send_job(session, &job, err);
    close(ends[1]);
    if (!ok)
        session_close(session);
    return ok;
}

void session_close(Session *session) {
    if (session->socket >= 0)
        close(session->socket);
    if (session->output >= 0)
        close(session->output);
    session->socket = session->output = -1;
}

static Session remove_idle(Worker *worker, size_t index) {
    Session session = worker->idle[index].session;
    worker->idle_count--;
    memmove(&worker->idle[index], &worker->idle[index + 1],
            (worker->idle_count - index) * sizeof *worker->idle);
    return session;
}

bool session_take(Session *session, Worker *worker, const Digest *settings, Error *err) {
    pthread_mutex_lock(&worker->idle_lock);
    for (size_t i = worker->idle_count; i-- > 0;)
        if (is_dead(&worker->idle[i].session)) {
            Session dead = remove_idle(worker, i);
            session_close(&dead);
        }
    size_t index = 0;
    while (index < worker->idle_count && !text_equal(worker->idle[index].settings.hex, settings->hex))
        index++;
    bool found = index < worker->idle_count;
    if (found) {
        *session = remove_idle(worker, index);
    } else if (worker->idle_count > 0) { // so there are never more processes than jobs that ran at once
        Session oldest = remove_idle(worker, 0);
        session_close(&oldest);
    }
    pthread_mutex_unlock(&worker->idle_lock);
    return found || session_open(session, worker, err);
}

void session_give_back(Session *session, Worker *worker, const Digest *settings) {
    pthread_mutex_lock(&worker->idle_lock);
    if (session->socket >= 0 && ++session->jobs_served < MOST_JOBS_PER_SESSION &&
        worker->idle_count < MOST_IDLE_SESSIONS) {
        worker->idle[worker->idle_count++] = (IdleSession){*session, *settings};
        *session = (Session){.socket = -1, .output = -1};
    }
    pthread_mutex_unlock(&worker->idle_lock);
    session_close(session);
}

static void take_printed(Buffer *printed, const Session *session) {
    Error ignored;
    if (lseek(session->output, 0, SEEK_CUR) > 0 && lseek(session->output, 0, SEEK_SET) == 0 &&
        file_read_fd(printed, session->output, "the compiler's messages", &ignored) &&
        ftruncate(session->output, 0) == 0)
        lseek(session->output, 0, SEEK_SET);
}

// How LLVM and the C++ library end a process whose allocation failed.
static bool tells_of_no_memory(Bytes last_words) {
    static const char *const starts[] = {"LLVM ERROR: out of memory", "LLVM ERROR: Allocation failed",
                                         "terminate called after throwing an instance of 'std::bad_alloc'"};
    for (Bytes line; text_next_line(&line, &last_words);)
        for (size_t i = 0; i < COUNT_OF(starts); i++)
            if (bytes_start_with(line, starts[i]))
                return true;
    return false;
}

static bool report_crash(Session *session, const WireMessage *answer, Bytes last_words, Error *err) {
    int status = answer->fields[0].size == sizeof status ? (int)load_u32(answer->fields[0].data) : -1;
    session->crashed = true;
    if (tells_of_no_memory(last_words))
        return error_out_of(err, "the compiler ran out of memory") ||
               error_note(err,
                          "run fewer jobs at once with -j, raise the limit on memory, or split the source");
    if (status != -1 && WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL)
        return error_out_of(
                   err,
                   "the compiler was killed (signal SIGKILL), as the system does when it is out of memory") ||
               error_note(err, "unless someone stopped it, run fewer jobs at once with -j, or give the build "
                               "more memory");
    Arena arena = {0};
    (void)error_set(err, "the compiler crashed (%s)", process_describe_status(&arena, status));
    arena_free(&arena);
    return false;
}

bool session_call(WireMessage *answer, Buffer *printed, Session *session, WireKind kind, const Bytes *fields,
                  size_t count, Error *err) {
    *answer = (WireMessage){0};
    bool ok =
        wire_send(session->socket, kind, fields, count, err) && wire_receive(answer, session->socket, err);
    size_t earlier = printed->size;
    take_printed(printed, session);
    if (!ok && session->socket >= 0 && has_hung_up(session->socket))
        await_end_of_parent(session);
    if (!ok)
        return false;
    if (answer->kind == WIRE_ENDED)
        return report_crash(session, answer,
                            (Bytes){buffer_bytes(printed).data + earlier, printed->size - earlier}, err);
    if (answer->kind == WIRE_FAILED && answer->fields[1].size > 0)
        return error_set(err, "%s", wire_text(answer, 1));
    return true;
}

// comgr carries on after errors in the command line, and may then report success.
static bool check_driver_errors(Bytes log, Error *err) {
    static const char *const wrong_usage[] = {"unknown argument", "unsupported option",
                                              "unsupported argument", "invalid value",
                                              "invalid integral value"};
    bool ok = true;
    for (LogLine line; log_next_line(&line, &log);) {
        if (line.severity != SEVERITY_ERROR || line.place.size > 0)
            continue;
        for (size_t i = 0; i < COUNT_OF(wrong_usage); i++)
            if (bytes_start_with(line.text, wrong_usage[i]))
                return error_in_log(err, ERROR_USAGE);
        ok = false;
    }
    return ok || error_in_log(err, ERROR_FAILED);
}

bool session_run_clang(Buffer *output, Buffer *log, Session *session, const ClangCall *call, Error *err) {
    Buffer arguments = {0};
    strlist_pack(&arguments, call->arguments);
    const Bytes fields[] = {bytes_of_text(call->folder), buffer_bytes(&arguments), call->standard_input};
    WireMessage answer = {0};
    size_t earlier = log->size;
    bool ok = buffer_check(&arguments, err) &&
              session_call(&answer, log, session, WIRE_CLANG, fields, COUNT_OF(fields), err);
    if (ok && call->lookups)
        buffer_add_bytes(call->lookups, answer.fields[2]);
    if (ok) {
        buffer_add_bytes(log, answer.fields[0]);
        if (log->size > earlier && !text_ends_with(buffer_text(log), "\n"))
            buffer_add_char(log, '\n');
        ok = check_driver_errors((Bytes){buffer_bytes(log).data + earlier, log->size - earlier}, err);
    }
    if (ok && answer.kind == WIRE_FAILED)
        ok = log->size > earlier ? error_in_log(err, ERROR_FAILED)
                                 : error_set(err, "the compiler failed without saying why");
    if (ok)
        buffer_add_bytes(output, answer.fields[1]);
    buffer_free(&answer.storage);
    buffer_free(&arguments);
    return ok && buffer_check(output, err);
}
