// A client of make's jobserver. A process owns one job slot, and borrows a token for each further job.
#pragma once

#include <stdbool.h>

typedef struct {
    int fd;         // our own, for both directions
    unsigned slots; // make's -j, or 0 when it is not known
} Jobserver;

// False when MAKEFLAGS names no jobserver, or one that cannot be reached.
bool jobserver_open(Jobserver *server);
void jobserver_close(Jobserver *server);
// Whether make runs several jobs, and has kept its jobserver from this one.
bool jobserver_is_withheld(void);

// False when none is free just now; then the descriptor can be waited on.
bool jobserver_take(char *token, const Jobserver *server);
void jobserver_give_back(const Jobserver *server, char token);
