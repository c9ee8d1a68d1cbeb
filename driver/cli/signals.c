#include "cli/signals.h"

#include "base/bytes.h"
#include "base/os/interrupt.h"

#include <signal.h>

static volatile sig_atomic_t received;
static sighandler_t on_closed_pipe, on_size_limit; // as hsacc was started

static void on_signal(int number) {
    received = number;
    interrupt_request();
}

bool signals_defer(Error *err) {
    static const int deferred[] = {SIGINT, SIGTERM, SIGHUP};
    if (!interrupt_enable(err))
        return false;
    for (size_t i = 0; i < COUNT_OF(deferred); i++) {
        struct sigaction action;
        sigaction(deferred[i], NULL, &action);
        if (action.sa_handler != SIG_IGN) // as under nohup
            sigaction(deferred[i],
                      &(struct sigaction){.sa_handler = on_signal, .sa_flags = (int)SA_RESETHAND}, NULL);
    }
    // A closed pipe or a size limit is then a write error like any other.
    on_closed_pipe = signal(SIGPIPE, SIG_IGN);
    on_size_limit = signal(SIGXFSZ, SIG_IGN);
    return true;
}

void signals_deliver(void) {
    if (received)
        raise(received);
}

void signals_restore(void) {
    signal(SIGPIPE, on_closed_pipe);
    signal(SIGXFSZ, on_size_limit);
    signals_deliver();
}
