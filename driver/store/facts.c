#include "store/facts.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "base/text.h"

#include <fcntl.h>
#include <time.h>
#include <unistd.h>

enum { COARSEST_STAMP_SECONDS = 2, RECENT_SECONDS = 60 };

struct timespec facts_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME_COARSE, &now);
    return now;
}

bool stamped_before(struct timespec stamp, struct timespec time) {
    if (stamp.tv_nsec == 0) // the file system may have rounded it down
        stamp.tv_sec += COARSEST_STAMP_SECONDS;
    return stamp.tv_sec != time.tv_sec ? stamp.tv_sec < time.tv_sec : stamp.tv_nsec < time.tv_nsec;
}

void facts_await_tick(void) {
    enum { MOST_NAPS = 50 };
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    for (int i = 0; i < MOST_NAPS && !stamped_before(now, facts_clock()); i++)
        nanosleep(&(struct timespec){.tv_nsec = 500000}, NULL);
}

const char *facts_name(const char *name) {
    while (text_starts_with(name, "./") && name[2] && name[2] != '/')
        name += 2;
    return name;
}

void facts_add(Facts *facts, Fact fact) {
    fact.name = arena_text(&facts->arena, facts_name(fact.name));
    facts->arena.failed |= !VECTOR_PUSH(&facts->list, fact);
}

void facts_add_all(Facts *facts, const Facts *more) {
    for (size_t i = 0; i < more->list.count; i++)
        facts_add(facts, more->list.items[i]);
    facts->arena.failed |= more->arena.failed;
}

static bool is_within(const char *name, const char *folder) {
    return text_equal(name, folder) || path_is_inside(name, folder);
}

// What LLVM and clang's driver ask about their own process and the host, whatever they compile.
static bool is_routine(LookupKind kind, const char *name) {
    static const char *const names[] = {"",
                                        "/dev/null",
                                        "/dev/urandom",
                                        "/etc/os-release",
                                        "/etc/lsb-release",
                                        "/etc/debian_version",
                                        "/etc/redhat-release",
                                        "/proc/cpuinfo",
                                        "/proc/self/maps"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (text_equal(name, names[i]))
            return true;
    return kind != LOOKUP_READ && path_is_inside(name, "/proc");
}

void facts_add_report(Facts *facts, Bytes report, const char *scratch, const char *prepared) {
    bool at_work = false;
    while (report.size > LOOKUP_NAME_OFFSET) {
        Fact fact = {.kind = report.data[0],
                     .stamp = load_u64(report.data + 1),
                     .name = (const char *)report.data + LOOKUP_NAME_OFFSET};
        size_t size = LOOKUP_NAME_OFFSET + strnlen(fact.name, report.size - LOOKUP_NAME_OFFSET) + 1;
        if (!bytes_slice(&report, report, size, report.size - size))
            break;
        at_work |= fact.kind == LOOKUP_OTHER && is_within(fact.name, scratch);
        fact.at_work = at_work;
        if (!is_within(fact.name, scratch) && !is_within(fact.name, prepared) &&
            !is_routine(fact.kind, fact.name))
            facts_add(facts, fact);
    }
}

static Digest hash_listing(const char *path) {
    StrList names = {0};
    folder_list(&names, path);
    Hasher hasher = hasher_start();
    hasher_add_list(&hasher, "names", &names);
    strlist_free(&names);
    return hasher_finish(&hasher);
}

// Opening a file makes NFS fetch its status afresh. The stamp is read last, so that it covers the reading.
static bool observe_content(Fact *now, const char *path, struct timespec start) {
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    struct stat status;
    bool ok = fd >= 0 && fstat(fd, &status) == 0;
    if (ok && (!now->digest.hex[0] || now->recent || now->stamp != lookup_stamp(&status))) {
        Buffer content = {0};
        Error ignored;
        ok = file_read_fd(&content, fd, path, &ignored) && fstat(fd, &status) == 0;
        now->digest = hash_bytes(buffer_bytes(&content));
        now->is_timeless = !text_mentions_build_time(buffer_bytes(&content));
        buffer_free(&content);
    }
    if (ok) {
        now->stamp = lookup_stamp(&status);
        now->racy = !stamped_before(status.st_ctim, start);
        now->recent = status.st_ctim.tv_sec + RECENT_SECONDS > start.tv_sec;
    }
    if (fd >= 0)
        close(fd);
    return ok;
}

// Looks again, and updates the fact's digest and stamp. Returns what is wrong, or NULL.
static const char *observe(Fact *fact, const char *path, struct timespec start) {
    fact->checked = true;
    if (fact->kind == LOOKUP_OTHER)
        return "is written by the compiler, refused to it, or found in a way that cannot be watched";
    if (fact->kind == LOOKUP_LISTED) {
        fact->digest = hash_listing(path);
        return NULL;
    }
    struct stat status;
    if (stat(path, &status) != 0)
        return fact->kind == LOOKUP_MISSING ? NULL : "is gone";
    if (fact->kind == LOOKUP_MISSING)
        return "has appeared";
    if (S_ISDIR(status.st_mode) != (fact->kind == LOOKUP_FOLDER))
        return "has changed";
    if (fact->kind == LOOKUP_READ && !(S_ISREG(status.st_mode) && observe_content(fact, path, start)))
        return "cannot be read again";
    return NULL;
}

typedef struct {
    uint64_t stamp;
    uint32_t index;
} Stamped;

static int compare_stamped(const void *left, const void *right) {
    const Stamped *a = left, *b = right;
    return a->stamp != b->stamp ? (a->stamp > b->stamp) - (a->stamp < b->stamp)
                                : (a->index > b->index) - (a->index < b->index);
}

// Sets each fact's twin. Returns one whose twin was another before, or NULL.
static const Fact *find_twins(Facts *facts) {
    Stamped *read = calloc(facts->list.count + 1, sizeof *read);
    facts->arena.failed |= !read;
    size_t count = 0;
    for (uint32_t i = 0; read && i < facts->list.count; i++)
        if (facts->list.items[i].stamp != 0)
            read[count++] = (Stamped){facts->list.items[i].stamp, i};
    if (count > 0)
        qsort(read, count, sizeof *read, compare_stamped);

    const Fact *changed = NULL;
    for (size_t i = 0, first = 0; i < count; i++) {
        first = read[i].stamp == read[first].stamp ? first : i;
        Fact *fact = &facts->list.items[read[i].index];
        changed = fact->twin != read[first].index ? fact : changed;
        fact->twin = read[first].index;
    }
    free(read);
    return changed;
}

static int compare_facts(const void *left, const void *right) {
    const Fact *a = left, *b = right;
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : strcmp(a->name, b->name);
}

static bool drop_repeats(Facts *facts, Error *why) {
    Fact *items = facts->list.items;
    if (facts->list.count > 0)
        qsort(items, facts->list.count, sizeof *items, compare_facts);
    size_t kept = 0;
    for (size_t i = 0; i < facts->list.count; i++) {
        Fact *last = kept > 0 && compare_facts(&items[kept - 1], &items[i]) == 0 ? &items[kept - 1] : NULL;
        if (!last)
            items[kept++] = items[i];
        else if (last->stamp && items[i].stamp && last->stamp != items[i].stamp)
            return error_set(why, "'%s' changed during the build", last->name);
        else if (!last->checked && (items[i].checked || items[i].stamp))
            *last = items[i];
    }
    facts->list.count = kept;
    return true;
}

static bool differ(const Fact *before, const Fact *now) {
    return before->digest.hex[0] && !text_equal(before->digest.hex, now->digest.hex);
}

bool facts_complete(Facts *facts, const char *root, struct timespec start, Error *why) {
    if (!drop_repeats(facts, why))
        return false;
    for (size_t i = 0; i < facts->list.count; i++) {
        Fact *fact = &facts->list.items[i];
        Fact seen = *fact;
        const char *wrong =
            seen.checked ? NULL : observe(fact, path_join(&facts->arena, root, fact->name), start);
        if (!wrong && seen.stamp && seen.stamp != fact->stamp)
            wrong = "changed during the build";
        if (wrong)
            return error_set(why, "'%s' %s", fact->name, wrong);
    }
    (void)find_twins(facts);
    return arena_check(&facts->arena, why);
}

const Fact *facts_find(const Facts *facts, LookupKind kind, const char *name) {
    Fact wanted = {.kind = kind, .name = facts_name(name)};
    return facts->list.count == 0
               ? NULL
               : bsearch(&wanted, facts->list.items, facts->list.count, sizeof wanted, compare_facts);
}

bool facts_hold(Facts *facts, const char *root, Error *why) {
    struct timespec start = facts_clock();
    for (size_t i = 0; i < facts->list.count; i++) {
        Fact *fact = &facts->list.items[i];
        Fact stored = *fact;
        const char *wrong = observe(fact, path_join(&facts->arena, root, fact->name), start);
        if (!wrong && differ(&stored, fact))
            wrong = "has changed";
        if (wrong)
            return error_set(why, "'%s' %s", fact->name, wrong);
    }
    const Fact *relinked = find_twins(facts);
    if (relinked)
        return error_set(why, "'%s' has become, or ceased to be, a link to another header", relinked->name);
    return arena_check(&facts->arena, why);
}

const Fact *facts_find_overtaken(Facts *facts, const char *root) {
    for (size_t i = 0; i < facts->list.count; i++) {
        const Fact *fact = &facts->list.items[i];
        struct stat status;
        if (fact->kind == LOOKUP_READ && fact->stamp != 0 &&
            (stat(path_join(&facts->arena, root, fact->name), &status) != 0 ||
             (S_ISREG(status.st_mode) && lookup_stamp(&status) != fact->stamp)))
            return fact;
    }
    return NULL;
}

// Each is its kind, then for a file that was read or a folder that was listed the details, then its name.
enum { DIGEST_LENGTH = sizeof(Digest) - 1, DETAILS_SIZE = 8 + 4 + 1 + DIGEST_LENGTH };

static bool has_details(LookupKind kind) {
    return kind == LOOKUP_READ || kind == LOOKUP_LISTED;
}

void facts_write(Buffer *out, const Facts *facts) {
    for (size_t i = 0; i < facts->list.count; i++) {
        const Fact *fact = &facts->list.items[i];
        buffer_add_char(out, (char)fact->kind);
        if (has_details(fact->kind)) {
            buffer_add_u64(out, fact->stamp);
            buffer_add_u32(out, fact->twin);
            buffer_add_char(out, (char)(fact->recent | fact->is_timeless << 1));
            buffer_add(out, fact->digest.hex, DIGEST_LENGTH);
        }
        buffer_add(out, fact->name, strlen(fact->name) + 1);
    }
}

bool facts_read(Facts *facts, Bytes stored) {
    while (stored.size > 0) {
        const uint8_t *at = stored.data;
        Fact fact = {.kind = at[0]};
        size_t name = has_details(fact.kind) ? 1 + DETAILS_SIZE : 1;
        const uint8_t *end = name < stored.size ? memchr(at + name, 0, stored.size - name) : NULL;
        if (!end)
            return false;
        if (has_details(fact.kind)) {
            fact.stamp = load_u64(at + 1);
            fact.twin = load_u32(at + 9);
            fact.recent = at[13] & 1;
            fact.is_timeless = at[13] & 2;
            memcpy(fact.digest.hex, at + 14, DIGEST_LENGTH);
        }
        fact.name = (const char *)at + name;
        facts_add(facts, fact);
        stored = (Bytes){end + 1, stored.size - (size_t)(end + 1 - at)};
    }
    return !facts->arena.failed;
}

void facts_free(Facts *facts) {
    VECTOR_FREE(&facts->list);
    arena_free(&facts->arena);
    *facts = (Facts){0};
}
