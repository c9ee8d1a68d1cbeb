#include "cli/signals.h"

#include "base/bytes.h"
#include "base/os/interrupt.h"

#include <signal.h>

static volatile sig_atomic_t received;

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
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    return true;
}

void signals_deliver(void) {
    if (received)
        raise(received);
}
