// The searches for bugs that a GPU hides. Each is an observer of the simulator.
#pragma once

#include "sim/sim.h"

// Adds the observers that config->checks asks for.
void checks_add_observers(SimConfig *config);

extern const Observer race_observer, uninit_observer, barrier_observer, waitcnt_observer, in_flight_observer,
    lint_observer;
