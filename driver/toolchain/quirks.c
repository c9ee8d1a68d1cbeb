#include "toolchain/quirks.h"

static const struct {
    unsigned first, last;
    const char *reason;
} quirks[QUIRK_COUNT] = {
#define X(name, first, last, reason) {first, last, reason},
#include "toolchain/quirks.def"
};

bool has_quirk(const CompilerInfo *info, Quirk quirk) {
    return info->llvm_major >= quirks[quirk].first &&
           (quirks[quirk].last == 0 || info->llvm_major <= quirks[quirk].last);
}

const char *quirk_reason(Quirk quirk) {
    return quirks[quirk].reason;
}
