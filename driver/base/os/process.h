// Starting other programs, always by argument vector. Safe in a threaded host.
#pragma once

#include "base/arena.h"
#include "base/strlist.h"

#include <sys/types.h>

enum { PROCESS_CHANNEL_FD = 3 };

typedef struct {
    const StrList *arguments;   // the first names the program, and is looked up in PATH
    const StrList *environment; // NULL inherits ours
    // When not 0, the child is a helper: it gets this descriptor as PROCESS_CHANNEL_FD, no standard
    // input or output, and a process group of its own, out of reach of the terminal's Ctrl-C.
    int channel_fd;
    // When not 0, the child's standard output and error go there, and it has no standard input.
    int messages_fd;
} ProcessSpec;

bool process_start(pid_t *pid, const ProcessSpec *spec, Error *err);
// Returns the status as waitpid gives it, or -1 when someone else has reaped the child.
int process_wait(pid_t pid);
// Runs a program to its end, and appends all that it prints. It leaves no core file, and an interrupt kills
// it.
bool process_run(int *status, Buffer *printed, const StrList *arguments, const StrList *environment,
                 Error *err);
// "exit status 1" or "signal SIGSEGV".
const char *process_describe_status(Arena *arena, int wait_status);

// The program or shared library that this code was linked into.
const char *process_own_file(Arena *arena);
// A file of hsacc's own, such as the worker, found relative to that one.
const char *process_find_helper(Arena *arena, const char *name, Error *err);
// The same for any file, by its path below the prefix.
const char *process_find_installed(Arena *arena, const char *wanted, Error *err);
