#include "base/os/process.h"

#include "base/os/file.h"
#include "base/os/interrupt.h"
#include "base/os/path.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <signal.h>
#include <spawn.h>
#include <sys/auxv.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static int make_helper(posix_spawn_file_actions_t *actions, posix_spawnattr_t *attributes, int channel_fd) {
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_setsigmask(attributes, &none);
    posix_spawnattr_setflags(attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    int reason = posix_spawn_file_actions_adddup2(actions, channel_fd, PROCESS_CHANNEL_FD);
    for (int fd = STDIN_FILENO; fd <= STDOUT_FILENO && reason == 0; fd++)
        reason = posix_spawn_file_actions_addopen(actions, fd, "/dev/null", O_RDWR, 0);
    return reason;
}

static int capture_messages(posix_spawn_file_actions_t *actions, int messages_fd) {
    int reason = 0;
    for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO && reason == 0; fd++)
        reason = posix_spawn_file_actions_adddup2(actions, messages_fd, fd);
    return reason ? reason
                  : posix_spawn_file_actions_addopen(actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
}

bool process_start(pid_t *pid, const ProcessSpec *spec, Error *err) {
    if (!strlist_check(spec->arguments, err) || (spec->environment && !strlist_check(spec->environment, err)))
        return false;
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    char *const *argv = spec->arguments->items;
    int reason = spec->channel_fd ? make_helper(&actions, &attributes, spec->channel_fd) : 0;
    if (reason == 0 && spec->messages_fd)
        reason = capture_messages(&actions, spec->messages_fd);
    if (reason == 0)
        reason = posix_spawnp(pid, argv[0], &actions, &attributes, argv,
                              spec->environment ? spec->environment->items : environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return reason == 0 || error_system(err, reason, "cannot start '%s'", argv[0]);
}

int process_wait(pid_t pid) {
    int status;
    while (waitpid(pid, &status, 0) < 0)
        if (errno != EINTR)
            return -1;
    return status;
}

static bool read_to_end(Buffer *printed, int fd, const char *program, Error *err) {
    char piece[4096];
    while (interrupt_wait_readable(fd, err)) {
        ssize_t count = read(fd, piece, sizeof piece);
        if (count == 0)
            return true;
        if (count > 0)
            buffer_add(printed, piece, (size_t)count);
        else if (errno != EINTR)
            return error_system(err, errno, "cannot read what '%s' prints", program);
    }
    return false;
}

bool process_run(int *status, Buffer *printed, const StrList *arguments, const StrList *environment,
                 Error *err) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return error_system(err, errno, "cannot create a pipe");
    pid_t pid;
    ProcessSpec spec = {.arguments = arguments, .environment = environment, .messages_fd = ends[1]};
    bool ok = process_start(&pid, &spec, err);
    close(ends[1]);
    if (ok) {
        prlimit(pid, RLIMIT_CORE, &(struct rlimit){0}, NULL);
        ok = read_to_end(printed, ends[0], arguments->items[0], err);
        if (!ok)
            kill(pid, SIGKILL);
        *status = process_wait(pid);
    }
    close(ends[0]);
    return ok && interrupt_check(err);
}

const char *process_describe_status(Arena *arena, int wait_status) {
    if (WIFEXITED(wait_status))
        return arena_printf(arena, "exit status %d", WEXITSTATUS(wait_status));
    if (!WIFSIGNALED(wait_status))
        return "an unknown status";
        // The C library has these names only from 2.32.
#define NAMED(signal) [signal] = #signal
    static const char *const names[] = {NAMED(SIGABRT), NAMED(SIGALRM), NAMED(SIGBUS),  NAMED(SIGFPE),
                                        NAMED(SIGHUP),  NAMED(SIGILL),  NAMED(SIGINT),  NAMED(SIGKILL),
                                        NAMED(SIGPIPE), NAMED(SIGQUIT), NAMED(SIGSEGV), NAMED(SIGSYS),
                                        NAMED(SIGTERM), NAMED(SIGTRAP), NAMED(SIGXCPU), NAMED(SIGXFSZ)};
    unsigned number = (unsigned)WTERMSIG(wait_status);
    return number < COUNT_OF(names) && names[number] ? arena_printf(arena, "signal %s", names[number])
                                                     : arena_printf(arena, "signal %u", number);
}

const char *process_own_file(Arena *arena) {
    static const char marker = 0;
    Dl_info info;
    struct link_map *object = NULL;
    if (dladdr1(&marker, &info, (void **)&object, RTLD_DL_LINKMAP) && object && object->l_name[0])
        return path_resolve(arena, object->l_name);
    if (access("/proc/self/exe", F_OK) == 0)
        return path_resolve(arena, "/proc/self/exe");
    return path_resolve(arena, (const char *)getauxval(AT_EXECFN));
}

const char *process_find_helper(Arena *arena, const char *name, Error *err) {
    return process_find_installed(arena, path_join(arena, HSACC_HELPER_FOLDER, name), err);
}

const char *process_find_installed(Arena *arena, const char *wanted, Error *err) {
    const char *folder = path_folder(arena, process_own_file(arena));
    for (int levels_up = 0; levels_up <= 3; levels_up++, folder = path_folder(arena, folder)) {
        const char *helper = path_join(arena, folder, wanted);
        if (file_exists(helper))
            return helper;
    }
    (void)error_set(err, "cannot find %s near '%s'", wanted, process_own_file(arena));
    (void)error_note(err, "install or copy hsacc's whole folder tree, not the program alone");
    return NULL;
}
