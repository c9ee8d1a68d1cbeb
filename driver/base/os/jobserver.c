#include "base/os/jobserver.h"

#include "base/arena.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static int open_fifo(const char *path) {
    struct stat status;
    bool is_fifo = stat(path, &status) == 0 && S_ISFIFO(status.st_mode);
    return is_fifo ? open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC) : -1;
}

static bool is_pipe_end(struct stat *status, const char *number, int wrong_access) {
    uint64_t fd;
    return text_to_unsigned(&fd, number, INT_MAX) && fstat((int)fd, status) == 0 &&
           S_ISFIFO(status->st_mode) && (fcntl((int)fd, F_GETFL) & O_ACCMODE) != wrong_access;
}

// make closes the pipe for most recipes and still names it, so "R,W" may by now be other files.
// It is opened anew, since making the inherited end non-blocking would affect every process that shares it.
static int open_pipe(const char *numbers) {
    StrList ends = {0};
    Arena arena = {0};
    strlist_split(&ends, numbers, ",");
    struct stat reading, writing;
    bool is_one_pipe = ends.count == 2 && is_pipe_end(&reading, ends.items[0], O_WRONLY) &&
                       is_pipe_end(&writing, ends.items[1], O_RDONLY) && reading.st_dev == writing.st_dev &&
                       reading.st_ino == writing.st_ino;
    int fd = is_one_pipe ? open_fifo(arena_printf(&arena, "/proc/self/fd/%s", ends.items[0])) : -1;
    arena_free(&arena);
    strlist_free(&ends);
    return fd;
}

// True when MAKEFLAGS names one.
static bool look_for_server(Jobserver *server) {
    *server = (Jobserver){.fd = -1};
    const char *flags = getenv("MAKEFLAGS");
    StrList words = {0};
    text_split_arguments(&words, flags ? flags : "");
    const char *address = NULL;
    // The last one counts, and variables follow "--".
    for (size_t i = 0; i < words.count && !text_equal(words.items[i], "--"); i++) {
        const char *word = words.items[i];
        uint64_t slots;
        if (text_starts_with(word, "--jobserver-auth=") || text_starts_with(word, "--jobserver-fds="))
            address = word + strcspn(word, "=") + 1;
        else if (text_starts_with(word, "-j") && text_to_unsigned(&slots, word + strlen("-j"), INT_MAX))
            server->slots = (unsigned)slots;
    }
    if (address) {
        const char *path = text_after(address, "fifo:");
        server->fd = path ? open_fifo(path) : open_pipe(address);
    }
    strlist_free(&words);
    return address != NULL;
}

bool jobserver_open(Jobserver *server) {
    return look_for_server(server) && server->fd >= 0;
}

bool jobserver_is_withheld(void) {
    Jobserver server;
    bool is_withheld = look_for_server(&server) && server.fd < 0;
    jobserver_close(&server);
    return is_withheld;
}

void jobserver_close(Jobserver *server) {
    if (server->fd >= 0)
        close(server->fd);
    server->fd = -1;
}

bool jobserver_take(char *token, const Jobserver *server) {
    return read(server->fd, token, 1) == 1;
}

void jobserver_give_back(const Jobserver *server, char token) {
    while (write(server->fd, &token, 1) < 0 && errno == EINTR) {
    }
}
