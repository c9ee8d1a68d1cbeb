#include "diff/diff_match.h"

#include "base/text.h"

enum {
    MOST_EDITS = 4096,
    MOST_STEPS = 20 * 1000 * 1000,
    WINDOW = 128, // instructions aligned for the excerpt
    CONTEXT_LINES = 2,
    EXCERPT_LINES = 14,
};

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

bool diff_match_start(DiffMatch *match, Arena *arena, size_t count_a, size_t count_b, Error *err) {
    *match = (DiffMatch){.count = {count_a, count_b}};
    for (int side = 0; side < DIFF_SIDES; side++) {
        match->key[side] = (const char **)arena_alloc(arena, match->count[side] + 1, sizeof(char *));
        match->partner[side] = arena_alloc(arena, match->count[side] + 1, sizeof(size_t));
        if (!match->key[side] || !match->partner[side])
            return error_no_memory(err);
        for (size_t i = 0; i < match->count[side]; i++)
            match->partner[side][i] = DIFF_NO_PARTNER;
    }
    return true;
}

typedef struct {
    const char *key;
    size_t index;
} Keyed;

static int order_keyed(const void *left, const void *right) {
    const Keyed *a = left, *b = right;
    int order = strcmp(a->key, b->key);
    return order ? order : (a->index > b->index) - (a->index < b->index);
}

// The result ends in a row of zeros.
static Keyed *sort_unpaired(const DiffMatch *match, int side) {
    Keyed *items = calloc(match->count[side] + 1, sizeof *items);
    if (!items)
        return NULL;
    size_t count = 0;
    for (size_t i = 0; i < match->count[side]; i++)
        if (match->partner[side][i] == DIFF_NO_PARTNER)
            items[count++] = (Keyed){match->key[side][i], i};
    qsort(items, count, sizeof *items, order_keyed);
    return items;
}

bool diff_match_keys(DiffMatch *match, Error *err) {
    Keyed *all_a = sort_unpaired(match, DIFF_A), *all_b = sort_unpaired(match, DIFF_B);
    bool ok = (all_a && all_b) || error_no_memory(err);
    for (const Keyed *a = all_a, *b = all_b; ok && a->key && b->key;) {
        int order = strcmp(a->key, b->key);
        if (order == 0) {
            match->partner[DIFF_A][a->index] = b->index;
            match->partner[DIFF_B][b->index] = a->index;
        }
        a += order <= 0;
        b += order >= 0;
    }
    free(all_a);
    free(all_b);
    return ok;
}

static bool same_at(const Listing listings[DIFF_SIDES], size_t a, size_t b) {
    return a < listings[DIFF_A].count && b < listings[DIFF_B].count &&
           text_equal(listings[DIFF_A].items[a].text, listings[DIFF_B].items[b].text);
}

// The fewest removals and insertions that turn A into B, by Myers' algorithm. False past the limits.
static bool count_edits(size_t *result, const Listing listings[DIFF_SIDES]) {
    uint32_t storage[2 * MOST_EDITS + 3] = {0};
    uint32_t *furthest = storage + MOST_EDITS + 1; // the position in A reached on each diagonal
    size_t steps = 0;
    for (ptrdiff_t edits = 0; edits <= MOST_EDITS && steps < MOST_STEPS; edits++) {
        for (ptrdiff_t k = -edits; k <= edits; k += 2) {
            bool insert = k == -edits || (k != edits && furthest[k - 1] < furthest[k + 1]);
            size_t a = insert ? furthest[k + 1] : furthest[k - 1] + 1;
            size_t b = (size_t)((ptrdiff_t)a - k);
            for (; same_at(listings, a, b); a++, b++)
                steps++;
            furthest[k] = (uint32_t)a;
            *result = (size_t)edits;
            if (a >= listings[DIFF_A].count && b >= listings[DIFF_B].count)
                return true;
        }
    }
    return false;
}

// The longest common subsequence from each pair of positions to the window's end.
typedef struct {
    size_t count[DIFF_SIDES];
    uint8_t common[WINDOW + 1][WINDOW + 1];
} Window;

static void fill_window(Window *window, const Listing listings[DIFF_SIDES], size_t start) {
    for (int side = 0; side < DIFF_SIDES; side++)
        window->count[side] = smaller(listings[side].count - start, WINDOW);
    for (size_t a = window->count[DIFF_A]; a-- > 0;) {
        for (size_t b = window->count[DIFF_B]; b-- > 0;) {
            uint8_t without_a = window->common[a + 1][b], without_b = window->common[a][b + 1];
            uint8_t best = without_a > without_b ? without_a : without_b;
            bool same = same_at(listings, start + a, start + b);
            window->common[a][b] = same ? (uint8_t)(window->common[a + 1][b + 1] + 1) : best;
        }
    }
}

// Which sides the next line shows. It shows both for equal instructions, and for one that replaces another.
static void choose_step(bool takes[DIFF_SIDES], const Window *window, size_t a, size_t b, bool same) {
    takes[DIFF_A] = a < window->count[DIFF_A];
    takes[DIFF_B] = b < window->count[DIFF_B];
    if (same || !takes[DIFF_A] || !takes[DIFF_B] || window->common[a + 1][b + 1] == window->common[a][b])
        return;
    takes[DIFF_A] = window->common[a + 1][b] == window->common[a][b];
    takes[DIFF_B] = !takes[DIFF_A];
}

static size_t write_excerpt(DiffLine *lines, Arena *arena, const Listing listings[DIFF_SIDES]) {
    size_t first = 0;
    while (same_at(listings, first, first))
        first++;
    size_t start = first - smaller(first, CONTEXT_LINES);
    Window window = {0};
    fill_window(&window, listings, start);
    size_t at[DIFF_SIDES] = {0}, count = 0, wanted = 0;
    for (; count < EXCERPT_LINES; count++) {
        bool takes[DIFF_SIDES], same = same_at(listings, start + at[DIFF_A], start + at[DIFF_B]);
        choose_step(takes, &window, at[DIFF_A], at[DIFF_B], same);
        if (!takes[DIFF_A] && !takes[DIFF_B])
            break;
        for (int side = 0; side < DIFF_SIDES; side++) {
            if (!takes[side])
                continue;
            const ListedInstruction *instruction = &listings[side].items[start + at[side]++];
            lines[count].text[side] = arena_text(arena, instruction->text);
            lines[count].offset[side] = instruction->offset;
        }
        if (!same)
            wanted = count + 1 + CONTEXT_LINES;
    }
    return smaller(count, wanted);
}

bool diff_align(InstructionDiff *result, Arena *arena, const Listing listings[DIFF_SIDES], Error *err) {
    DiffLine *lines = arena_alloc(arena, EXCERPT_LINES, sizeof *lines);
    if (!lines)
        return error_no_memory(err);
    size_t edits = 0, a = listings[DIFF_A].count, b = listings[DIFF_B].count;
    *result = (InstructionDiff){
        .total = {a, b},
        .counted = count_edits(&edits, listings),
        .excerpt = lines,
        .excerpt_count = write_excerpt(lines, arena, listings),
    };
    for (int side = 0; result->counted && side < DIFF_SIDES; side++)
        result->unmatched[side] = result->total[side] - (a + b - edits) / 2;
    return true;
}

size_t diff_first_byte(Bytes a, Bytes b) {
    size_t at = 0, size = smaller(a.size, b.size);
    while (at < size && a.data[at] == b.data[at])
        at++;
    return at;
}

const char *diff_describe_bytes(Arena *arena, Bytes a, Bytes b) {
    size_t first = diff_first_byte(a, b);
    if (a.size != b.size)
        return arena_printf(arena, "%zu bytes in A, %zu in B, the first difference at offset 0x%zx", a.size,
                            b.size, first);
    size_t count = 0;
    for (size_t i = first; i < a.size; i++)
        count += a.data[i] != b.data[i];
    if (count == 1)
        return arena_printf(arena, "1 of %zu bytes differs, at offset 0x%zx", a.size, first);
    return arena_printf(arena, "%zu of %zu bytes differ, the first at offset 0x%zx", count, a.size, first);
}
