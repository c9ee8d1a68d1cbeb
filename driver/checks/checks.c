#include "checks/checks.h"

#include "sim/observer.h"

void checks_add_observers(SimConfig *config) {
    // The simulator itself checks bounds.
    static const struct {
        Check check;
        const Observer *observer;
    } rows[] = {{CHECK_RACE, &race_observer},         {CHECK_UNINIT, &uninit_observer},
                {CHECK_BARRIER, &barrier_observer},   {CHECK_WAITCNT, &waitcnt_observer},
                {CHECK_WAITCNT, &in_flight_observer}, {CHECK_LINT, &lint_observer}};
    size_t count = 0;
    while (count < MOST_OBSERVERS && config->observers[count])
        count++;
    for (size_t i = 0; i < COUNT_OF(rows) && count < MOST_OBSERVERS; i++)
        if (config->checks.enabled >> rows[i].check & 1)
            config->observers[count++] = rows[i].observer;
}
