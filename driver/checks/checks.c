#include "checks/checks.h"

#include "sim/observer.h"

void checks_add_observers(SimConfig *config) {
    static const Observer *const observers[CHECK_COUNT] = {[CHECK_RACE] = &race_observer,
                                                           [CHECK_UNINIT] = &uninit_observer,
                                                           [CHECK_BARRIER] = &barrier_observer,
                                                           [CHECK_WAITCNT] = &waitcnt_observer};
    size_t count = 0;
    while (count < MOST_OBSERVERS && config->observers[count])
        count++;
    for (Check check = 0; check < CHECK_COUNT && count < MOST_OBSERVERS; check++)
        if (config->checks.enabled >> check & 1 && observers[check]) // the simulator itself checks bounds
            config->observers[count++] = observers[check];
}
