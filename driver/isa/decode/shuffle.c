// DPP: the patterns in which lanes read one another's first source.
#include "isa/decode/decoding.h"

enum { ROW = 16, OUTSIDE = -1 };

// Each gives the lane that `lane` reads.
typedef int Pattern(int lane, int amount);

static int in_row(int lane, int position) {
    return position >= 0 && position < ROW ? lane / ROW * ROW + position : OUTSIDE;
}

static int in_wave(int lane) {
    return lane >= 0 && lane < LANES ? lane : OUTSIDE;
}

// clang-format off
#define PATTERNS(X) \
    X(quad_perm,       (lane & ~3) + (amount >> 2 * (lane & 3) & 3)) \
    X(row_shl,         in_row(lane, lane % ROW + amount)) \
    X(row_shr,         in_row(lane, lane % ROW - amount)) \
    X(row_ror,         in_row(lane, (lane - amount) & (ROW - 1))) \
    X(row_mirror,      lane ^ (ROW - 1)) \
    X(row_half_mirror, lane ^ (ROW / 2 - 1)) \
    X(row_newbcast,    in_row(lane, amount)) \
    X(row_share,       in_row(lane, amount)) \
    X(row_xmask,       lane ^ (amount & (ROW - 1))) \
    X(dpp8,            (lane & ~7) + (amount >> 3 * (lane & 7) & 7)) \
    X(row_bcast,       in_wave((lane & ~amount) - 1)) \
    X(wave_shl,        in_wave(lane + 1)) \
    X(wave_shr,        in_wave(lane - 1)) \
    X(wave_rol,        (lane + 1) & (LANES - 1)) \
    X(wave_ror,        (lane - 1) & (LANES - 1))

#define DEFINE(name, source) static int name(int lane, int amount) { (void)amount; return source; }
#define PATTERN_ROW(name, source) {#name, name},

PATTERNS(DEFINE)
static const struct { const char *name; Pattern *source; } patterns[] = {PATTERNS(PATTERN_ROW)};
// clang-format on

const LaneShuffle *decode_shuffle(Decoding *decoding) {
    size_t index = 0;
    int64_t amount = 0;
    while (index < COUNT_OF(patterns) && !syntax_take(&amount, &decoding->syntax, patterns[index].name))
        index++;
    LaneShuffle *shuffle =
        index < COUNT_OF(patterns) ? arena_alloc(decoding->arena, 1, sizeof *shuffle) : NULL;
    if (!shuffle)
        return NULL;
    int64_t rows = syntax_take_or(&decoding->syntax, "row_mask", 15);
    int64_t banks = syntax_take_or(&decoding->syntax, "bank_mask", 15);
    // LLVM has printed both bound_ctrl:0 and bound_ctrl:1 for the same bit.
    shuffle->reads_zero =
        syntax_take(NULL, &decoding->syntax, "bound_ctrl") || patterns[index].source == dpp8;
    shuffle->reads_inactive = syntax_take_or(&decoding->syntax, "fi", 0);
    for (int lane = 0; lane < LANES; lane++) {
        shuffle->source[lane] = (int8_t)patterns[index].source(lane, (int)(amount & 0xffffff));
        shuffle->enabled |= (uint64_t)(rows >> lane / ROW & banks >> lane % ROW / 4 & 1) << lane;
    }
    return shuffle;
}
