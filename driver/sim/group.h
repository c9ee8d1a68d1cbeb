// A dispatch, and the work-group that one thread is running.
#pragma once

#include "format/object/descriptor.h"
#include "sim/decode/code.h"
#include "sim/memory/access.h"

#include <stdatomic.h>

struct Simulator {
    AddressSpace memory;
    CodeStore code;
};

typedef struct {
    Simulator *sim;
    const SimDispatch *request;
    Descriptor descriptor;
    const Instruction *entry;
    unsigned lanes; // in a wave
    uint64_t group_counts[3];
    uint64_t group_count;
    AddressSpace found; // by the request's find_memory
    Shadow *shadow;

    atomic_uint_fast64_t next_group;
    _Atomic double deadline;           // on the monotonic clock; infinite when there is none
    atomic_uint_fast64_t failed_group; // the lowest so far, so that the report does not depend on timing
    pthread_mutex_t lock;              // for the rest
    LaunchResult result;
    VECTOR(FindingPlace) places;
    Error *err;
} Dispatch;

enum { MOST_ITEMS = 1024, MOST_WAVES = MOST_ITEMS / 32, JUMPS_REMEMBERED = 64 };

typedef struct {
    uint32_t id[3];
    uint32_t size[3]; // smaller at the edge of the grid
} GroupPlace;

GroupPlace dispatch_place_group(const Dispatch *dispatch, uint64_t index);

struct Group {
    Dispatch *dispatch;
    uint64_t index;
    GroupPlace place;
    Wave *waves[MOST_WAVES];
    unsigned wave_count;
    uint64_t counts[CLASS_COUNT];
    const Instruction *jumps[JUMPS_REMEMBERED]; // spares calls and returns the code store's lock
    struct WaveWatch *watches;                  // one for each wave, when a check needs them
    uint64_t random;                            // the state of a random schedule
};

// The region that holds `address`, or else the mapped one closest to it. False when there is neither.
bool dispatch_find_region(SimRegion *region, Dispatch *dispatch, uint64_t address);

// Gives a wave, whose memory is in place, the registers that it starts with.
void wave_start(Wave *wave);
// Runs the waves to their end. False when the dispatch must stop.
bool group_run(Group *group);
void wave_jump(Wave *wave, const Instruction *from, uint64_t address);

typedef enum { SPACE_GLOBAL, SPACE_LDS, SPACE_SCRATCH } Space;

void wave_fail_lane(Wave *wave, const Instruction *instruction, unsigned lane, LaunchOutcome outcome,
                    const char *cause);
void wave_fail_access(const Access *access, Space space, uint64_t address);
