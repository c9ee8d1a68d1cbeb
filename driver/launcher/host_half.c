#include "launcher/host_half.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/os/file.h"
#include "base/os/interrupt.h"
#include "base/os/path.h"
#include "base/os/process.h"
#include "base/text.h"

#define BUNDLE_FLAG "-fcuda-include-gpubinary"

enum { POLL_MICROSECONDS = 2000 };

// The object is made elsewhere, since a step whose pipe is closed early would write one without device code.
void host_half_plan(HostHalf *host, const DriverStep *step, const char *folder, const char *unit_flag) {
    *host = (HostHalf){.bundle = command_value(&step->command, BUNDLE_FLAG),
                       .output = command_value(&step->command, "-o"),
                       .messages_fd = -1,
                       .pipe_fd = -1};
    host->pipe = path_join(&host->arena, folder, "bundle");
    host->object = path_join(&host->arena, folder, "object");
    for (size_t i = 0; i < step->command.count; i++) {
        const char *argument = step->command.items[i];
        strlist_add(&host->command, argument == host->bundle                            ? host->pipe
                                    : argument == host->output                          ? host->object
                                    : unit_flag && text_starts_with(argument, "-cuid=") ? unit_flag
                                                                                        : argument);
    }
}

static bool has_ended(pid_t pid) {
    siginfo_t ended = {0};
    return waitid(P_PID, (id_t)pid, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 || ended.si_pid != 0;
}

void host_half_start(HostHalf *host) {
    host->messages_fd = memfd_create("messages", MFD_CLOEXEC);
    const ProcessSpec spec = {.arguments = &host->command, .messages_fd = host->messages_fd};
    if (host->messages_fd < 0 || mkfifo(host->pipe, 0600) != 0) {
        (void)error_system(&host->error, errno, "cannot create the pipe '%s'", host->pipe);
        return;
    }
    if (!process_start(&host->pid, &spec, &host->error))
        host->pid = 0;
    while (host->pid != 0 && !has_ended(host->pid) && interrupt_check(&host->error) &&
           (host->pipe_fd = open(host->pipe, O_WRONLY | O_NONBLOCK | O_CLOEXEC)) < 0)
        usleep(POLL_MICROSECONDS);
}

static bool send_bundle(HostHalf *host, Error *err) {
    Buffer bundle = {0};
    bool ok =
        host->pipe_fd < 0 || (fcntl(host->pipe_fd, F_SETFL, 0) == 0
                                  ? file_read(&bundle, host->bundle, err) &&
                                        file_write_fd(host->pipe_fd, buffer_bytes(&bundle), host->pipe, err)
                                  : error_system(err, errno, "cannot write to '%s'", host->pipe));
    if (ok && host->pipe_fd >= 0) {
        close(host->pipe_fd);
        host->pipe_fd = -1;
    }
    buffer_free(&bundle);
    return ok;
}

static bool place_object(const HostHalf *host, Error *err) {
    Buffer object = {0};
    bool ok = file_read(&object, host->object, err) && file_write(host->output, buffer_bytes(&object), err);
    buffer_free(&object);
    return ok;
}

bool host_half_finish(int *status, Buffer *messages, HostHalf *host, Error *err) {
    if (host->error.kind != ERROR_NONE) {
        *err = host->error;
        return false;
    }
    if (!send_bundle(host, err))
        return false;
    while (!has_ended(host->pid) && interrupt_check(err))
        usleep(POLL_MICROSECONDS);
    if (!interrupt_check(err))
        return false;
    int ended = process_wait(host->pid);
    host->pid = 0;
    if (!WIFEXITED(ended))
        return error_set(err, "'%s' crashed", host->command.items[0]);
    *status = WEXITSTATUS(ended);
    lseek(host->messages_fd, 0, SEEK_SET);
    // As clang's driver does, leave no older object after a failure.
    struct stat older;
    if (*status != 0 && lstat(host->output, &older) == 0 && S_ISREG(older.st_mode))
        unlink(host->output);
    return file_read_fd(messages, host->messages_fd, "the compiler's messages", err) &&
           (*status != 0 || place_object(host, err));
}

void host_half_free(HostHalf *host) {
    if (host->pid != 0) {
        kill(host->pid, SIGKILL);
        process_wait(host->pid);
    }
    if (host->pipe_fd >= 0)
        close(host->pipe_fd);
    if (host->messages_fd >= 0)
        close(host->messages_fd);
    strlist_free(&host->command);
    arena_free(&host->arena);
}
