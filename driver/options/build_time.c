#include "options/build_time.h"

#include "base/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <time.h>

bool build_time_from_environment(uint64_t *epoch, Error *err) {
    const char *value = getenv(EPOCH_VARIABLE);
    *epoch = 0;
    return !value || !*value || text_to_unsigned(epoch, value, LATEST_EPOCH) ||
           error_usage(err, EPOCH_VARIABLE " is '%s', which is no number of seconds since 1970", value) ||
           error_note(err, "unset it, or set it to what 'git log -1 --format=%%ct' prints");
}

// strftime would follow the host program's locale.
static void redefine_macros(StrList *flags, uint64_t epoch) {
    struct tm at = {0};
    gmtime_r(&(time_t){(time_t)epoch}, &at);
    const char *month = &"JanFebMarAprMayJunJulAugSepOctNovDec"[3 * (size_t)at.tm_mon];
    const char *day = &"SunMonTueWedThuFriSat"[3 * (size_t)at.tm_wday];
    int year = at.tm_year + 1900;
    strlist_add(flags, "-Wno-builtin-macro-redefined");
    strlist_addf(flags, "-D__DATE__=\"%.3s %2d %d\"", month, at.tm_mday, year);
    strlist_addf(flags, "-D__TIME__=\"%02d:%02d:%02d\"", at.tm_hour, at.tm_min, at.tm_sec);
    strlist_addf(flags, "-D__TIMESTAMP__=\"%.3s %.3s %2d %02d:%02d:%02d %d\"", day, month, at.tm_mday,
                 at.tm_hour, at.tm_min, at.tm_sec, year);
}

void build_time_add_clang_flags(StrList *flags, uint64_t epoch, bool by_macros) {
    if (by_macros) {
        redefine_macros(flags, epoch);
        return;
    }
    STRLIST_ADD(flags, "-Xclang", "-source-date-epoch", "-Xclang");
    strlist_addf(flags, "%" PRIu64, epoch);
}
