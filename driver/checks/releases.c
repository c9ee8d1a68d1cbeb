#include "checks/releases.h"

enum { MOST_NODES = 1 << 24 };

bool releases_start(Releases *releases, const Dispatch *dispatch) {
    *releases =
        (Releases){.group_waves = dispatch->group_waves,
                   .waves = calloc(dispatch->group_count * dispatch->group_waves + 1, sizeof(Covered)),
                   .groups = calloc(dispatch->group_count + 1, sizeof(Covered))};
    return releases->waves && releases->groups;
}

void releases_free(Releases *releases) {
    VECTOR_FREE(&releases->nodes);
    VECTOR_FREE(&releases->frontier);
    free(releases->waves);
    free(releases->groups);
}

static Release add_node(Releases *releases, ReleaseNode node) {
    releases->is_full =
        releases->is_full || releases->nodes.count == MOST_NODES || !VECTOR_PUSH(&releases->nodes, node);
    return (Release)releases->nodes.count;
}

Release releases_add(Releases *releases, uint32_t wave, Coverage coverage, Release acquired) {
    return add_node(releases, (ReleaseNode){.wave = wave, .coverage = coverage, .parents = {acquired}});
}

static bool is_parent(const Releases *releases, Release parent, Release child) {
    const Release *parents = releases->nodes.items[child - 1].parents;
    return parents[0] == parent || parents[1] == parent;
}

// A loop that waits acquires the same release again and again.
Release releases_join(Releases *releases, Release one, Release other) {
    if (!one || !other || one == other)
        return one ? one : other;
    if (is_parent(releases, other, one) || is_parent(releases, one, other))
        return GREATER(one, other);
    return add_node(releases, (ReleaseNode){.parents = {LESSER(one, other), GREATER(one, other)}});
}

static void reach(Releases *releases, Release release) {
    if (!release || releases->nodes.items[release - 1].search == releases->search)
        return;
    releases->nodes.items[release - 1].search = releases->search;
    releases->is_full |= !VECTOR_PUSH(&releases->frontier, release);
}

static uint32_t time_found(const Releases *releases, const Covered *covered) {
    return covered->search == releases->search ? covered->time : 0;
}

static void extend(const Releases *releases, Covered *covered, uint32_t time) {
    *covered = (Covered){releases->search, GREATER(time_found(releases, covered), time)};
}

bool releases_cover(Releases *releases, Release acquired, uint32_t wave, uint32_t time) {
    if (acquired != releases->root) {
        releases->root = acquired;
        releases->search++;
        releases->frontier.count = 0;
        reach(releases, acquired);
    }
    const Covered *own = &releases->waves[wave], *group = &releases->groups[wave / releases->group_waves];
    while (!releases->is_full && time >= time_found(releases, own) && time >= time_found(releases, group)) {
        if (releases->frontier.count == 0)
            return false;
        const ReleaseNode *node =
            &releases->nodes.items[releases->frontier.items[--releases->frontier.count] - 1];
        extend(releases, &releases->waves[node->wave], node->coverage.own);
        extend(releases, &releases->groups[node->wave / releases->group_waves], node->coverage.group);
        reach(releases, node->parents[0]);
        reach(releases, node->parents[1]);
    }
    return true;
}
