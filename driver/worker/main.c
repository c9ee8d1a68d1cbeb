// hsacc-worker LIBRARY SCRATCH: loads comgr once, then forks a process for each session that hsacc opens.
//
// comgr holds a global lock, keeps global options and crashes on some inputs, so jobs run in
// processes of their own, all forked from the same state. When hsacc closes the control socket or dies,
// the worker ends its jobs and removes the scratch folder.

#include "base/os/file.h"
#include "base/os/process.h"
#include "base/vector.h"
#include "toolchain/wire.h"
#include "worker/requests.h"

#include <malloc.h>
#include <poll.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    pid_t pid;
    int socket;
} Child;

typedef struct {
    const Comgr *comgr;
    Error load_error;
    int signals;
    VECTOR(Child) children;
} Server;

static void become_job_process(const Server *server, const WireJob *job) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    close(PROCESS_CHANNEL_FD);
    for (size_t i = 0; i < server->children.count; i++)
        close(server->children.items[i].socket);
    // LLVM prints fatal errors and some reports directly, past comgr's log.
    dup2(job->output, STDOUT_FILENO);
    dup2(job->output, STDERR_FILENO);
    serve_requests(job->socket, server->comgr, &server->load_error);
    _exit(0);
}

static bool start_job(Server *server) {
    WireJob job;
    if (!wire_receive_job(&job, PROCESS_CHANNEL_FD))
        return false;
    pid_t pid = fork();
    if (pid == 0)
        become_job_process(server, &job);
    if (pid < 0 || !VECTOR_PUSH(&server->children, (Child){pid, job.socket}))
        close(job.socket);
    close(job.output);
    return true;
}

static void report_end(Server *server, pid_t pid, int status) {
    for (size_t i = 0; i < server->children.count; i++) {
        Child *child = &server->children.items[i];
        if (child->pid != pid)
            continue;
        Error ignored; // after a normal end nobody listens
        wire_send(child->socket, WIRE_ENDED, &(Bytes){(const uint8_t *)&status, sizeof status}, 1, &ignored);
        close(child->socket);
        *child = server->children.items[--server->children.count];
        return;
    }
}

static void end_jobs(Server *server) {
    while (server->children.count > 0) {
        pid_t pid = server->children.items[0].pid;
        kill(pid, SIGKILL);
        report_end(server, pid, process_wait(pid));
    }
}

// A request to stop ends only the jobs. The worker goes when hsacc does, which may need its folder until
// then.
static bool handle_signal(Server *server) {
    struct signalfd_siginfo received;
    if (read(server->signals, &received, sizeof received) != sizeof received)
        return false;
    if (received.ssi_signo != SIGCHLD)
        end_jobs(server);
    int status;
    for (pid_t pid; (pid = waitpid(-1, &status, WNOHANG)) > 0;)
        report_end(server, pid, status);
    return true;
}

static int catch_signals(void) {
    signal(SIGCHLD, SIG_DFL);
    sigset_t caught;
    sigemptyset(&caught);
    sigaddset(&caught, SIGCHLD);
    sigaddset(&caught, SIGTERM);
    sigaddset(&caught, SIGHUP);
    sigaddset(&caught, SIGINT);
    sigprocmask(SIG_BLOCK, &caught, NULL);
    return signalfd(-1, &caught, 0);
}

static void serve(Server *server) {
    struct pollfd watched[] = {{.fd = server->signals, .events = POLLIN},
                               {.fd = PROCESS_CHANNEL_FD, .events = POLLIN}};
    while (poll(watched, COUNT_OF(watched), -1) > 0)
        if (!(watched[0].revents ? handle_signal(server) : start_job(server)))
            break;
    end_jobs(server);
}

int main(int argc, char **argv) {
    if (argc != 3)
        return 2;
    // A compiler crash must not leave a core file in the user's source folder.
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    // Giving memory back between a job's steps only makes the next one fault it in again.
    mallopt(M_TRIM_THRESHOLD, 256 << 20);
    mallopt(M_MMAP_THRESHOLD, 4 << 20);

    Server server = {.signals = catch_signals()};
    server.comgr = comgr_load(argv[1], &server.load_error);
    serve(&server);
    folder_remove(argv[2]);
    _exit(0); // LLVM's destructors would only take time
}
