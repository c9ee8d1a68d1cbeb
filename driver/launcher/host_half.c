#include "launcher/host_half.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/ioctl.h>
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
void host_half_plan(HostHalf *host, const DriverStep *step, const char *folder, const char *unit_flag,
                    bool is_compressed) {
    *host = (HostHalf){.bundle = command_value(&step->command, BUNDLE_FLAG),
                       .output = command_value(&step->command, "-o"),
                       .messages_fd = -1,
                       .pipe_fd = -1};
    host->first_byte = is_compressed ? 'C' : '_';
    const char *pipe = arena_printf(&host->arena, "/dev/fd/%d", PROCESS_CHANNEL_FD);
    host->object = path_join(&host->arena, folder, "object");
    for (size_t i = 0; i < step->command.count; i++) {
        const char *argument = step->command.items[i];
        strlist_add(&host->command, argument == host->bundle                            ? pipe
                                    : argument == host->output                          ? host->object
                                    : unit_flag && text_starts_with(argument, "-cuid=") ? unit_flag
                                                                                        : argument);
    }
}

static bool has_ended(pid_t pid) {
    siginfo_t ended = {0};
    return waitid(P_PID, (id_t)pid, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 || ended.si_pid != 0;
}

static bool has_read_all(int pipe) {
    int left;
    return ioctl(pipe, FIONREAD, &left) != 0 || left == 0;
}

// The bundle's first byte is known beforehand. Once the step has taken it, it waits for the rest.
void host_half_start(HostHalf *host) {
    int ends[2];
    host->messages_fd = memfd_create("messages", MFD_CLOEXEC);
    if (host->messages_fd < 0 || pipe2(ends, O_CLOEXEC) != 0) {
        (void)error_system(&host->error, errno, "cannot create a pipe");
        return;
    }
    host->pipe_fd = ends[1];
    const ProcessSpec spec = {
        .arguments = &host->command, .channel_fd = ends[0], .messages_fd = host->messages_fd};
    if (!file_write_fd(ends[1], (Bytes){(const uint8_t *)&host->first_byte, 1}, "a pipe", &host->error) ||
        !process_start(&host->pid, &spec, &host->error))
        host->pid = 0;
    close(ends[0]);
    while (host->pid != 0 && !has_ended(host->pid) && !has_read_all(host->pipe_fd) &&
           interrupt_check(&host->error))
        usleep(POLL_MICROSECONDS);
}

// A source with no kernel or variable never asks for it.
static bool send_bundle(HostHalf *host, Error *err) {
    if (has_ended(host->pid))
        return true;
    Buffer bundle = {0};
    bool ok =
        (host->bundle || error_set(err, "the host's step reads a bundle that it does not name")) &&
        file_read(&bundle, host->bundle, err) &&
        (*buffer_text(&bundle) == host->first_byte || error_set(err, "the bundle is of an unknown kind")) &&
        file_write_fd(host->pipe_fd, (Bytes){bundle.data + 1, bundle.size - 1}, "a pipe", err);
    if (ok) {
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
