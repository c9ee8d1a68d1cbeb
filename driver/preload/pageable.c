#include "preload/pageable.h"

#include "preload/memory.h"
#include "sim/memory/address_space.h"

#include <stdio.h>

// A line starts like "7f00-7f80 rw-p". False for memory that cannot be read.
static bool parse_mapping(SimRegion *mapping, const char *line) {
    char *rest;
    uint64_t start = strtoull(line, &rest, 16);
    if (*rest != '-')
        return false;
    uint64_t end = strtoull(rest + 1, &rest, 16);
    if (rest[0] != ' ' || rest[1] != 'r')
        return false;
    *mapping = (SimRegion){start, end - start, .read_only = rest[2] != 'w', .name = "host memory"};
    return true;
}

// Neighbours are joined, since one array may lie in several.
static bool find_mapping(SimRegion *region, FILE *maps, uint64_t address) {
    char *line = NULL;
    size_t capacity = 0;
    *region = (SimRegion){0};
    for (SimRegion next; getline(&line, &capacity, maps) > 0;) {
        if (!parse_mapping(&next, line))
            continue;
        if (next.address == region->address + region->size && next.read_only == region->read_only)
            region->size += next.size;
        else if (next.address <= address)
            *region = next;
        else
            break;
    }
    free(line);
    return region_holds(region, address, 1);
}

bool pageable_find(SimRegion *region, Driver *driver, uint64_t address) {
    FILE *maps = fopen("/proc/self/maps", "re");
    if (!maps)
        return false;
    bool found = find_mapping(region, maps, address) && memory_exclude_allocations(region, driver, address);
    (void)fclose(maps);
    region->host = (uint8_t *)(uintptr_t)region->address;
    return found;
}
