// hsacc cache stats | clear

#include "cli/commands.h"
#include "cli/print.h"

#include "base/json.h"
#include "base/os/user_folder.h"
#include "base/text.h"
#include "launcher/refusal.h"
#include "store/cache_space.h"

#include <inttypes.h>

typedef struct {
    StrList operands;
    bool json;
} Settings;

static const Flag flags[] = {
    {"--json", FLAG_ALONE, flag_set_true, offsetof(Settings, json), NULL, "print JSON"},
    {"", FLAG_OPERAND, flag_add_to_list, offsetof(Settings, operands), NULL, NULL},
    {0},
};

static const Usage usage = {"hsacc cache stats | clear",
                            "Shows or removes the stored results and precompiled headers.\n"
                            "HSACC_CACHE_DIR names their folder, and HSACC_CACHE_SIZE bounds them.",
                            "hsacc cache stats --json\n  hsacc cache clear"};

static json_t *describe_wrapped(Arena *arena, const char *folder) {
    json_t *unchanged = json_array();
    const char *last;
    for (RefusalKind kind = REFUSAL_NONE + 1; kind < REFUSAL_COUNT; kind++) {
        uint64_t count = refusal_recall(&last, arena, folder, kind);
        if (count > 0)
            json_array_append_new(unchanged,
                                  json_pack("{ss sI so}", "reason", refusal_name(kind), "count",
                                            (json_int_t)count, "last", json_text_unless_empty(last)));
    }
    return json_pack("{sI so}", "built", (json_int_t)refusal_recall(&last, arena, folder, REFUSAL_NONE),
                     "unchanged", unchanged);
}

static void print_wrapped(Arena *arena, const char *folder) {
    for (RefusalKind kind = 0; kind < REFUSAL_COUNT; kind++) {
        const char *last;
        uint64_t count = refusal_recall(&last, arena, folder, kind);
        if (count > 0 && kind == REFUSAL_NONE)
            print_line("wrapped and built    %" PRIu64, count);
        else if (count > 0)
            print_line("wrapped, unchanged   %" PRIu64 ", as %s%s%s", count, refusal_reason(kind),
                       *last ? "; the last: " : "", last);
    }
}

static bool print_stats(Arena *arena, const char *folder, bool json, Error *err) {
    CacheUsage used;
    uint64_t limit;
    if (!cache_space_limit(&limit, err) || !cache_space_measure(&used, folder, err))
        return false;
    if (json)
        return print_json(json_pack("{si so sI sI sI sI sI so}", "version", 1, "folder", json_text(folder),
                                    "results", (json_int_t)used.results, "pieces", (json_int_t)used.pieces,
                                    "precompiled_headers", (json_int_t)used.headers, "bytes",
                                    (json_int_t)used.bytes, "limit", (json_int_t)limit, "wrap",
                                    describe_wrapped(arena, folder)),
                          err);
    printf("folder               %s\n"
           "results              %" PRIu64 "\n"
           "pieces               %" PRIu64 "\n"
           "precompiled headers  %" PRIu64 "\n"
           "size                 %.2f of %.2f MiB\n",
           folder, used.results, used.pieces, used.headers, (double)used.bytes / (1 << 20),
           (double)limit / (1 << 20));
    print_wrapped(arena, folder);
    return true;
}

static bool dispatch(const Settings *settings, Arena *arena, Error *err) {
    const StrList *operands = &settings->operands;
    const char *verb = operands->count > 0 ? operands->items[0] : "stats";
    bool clear = text_equal(verb, "clear");
    bool known = clear || text_equal(verb, "stats");
    if (!known || operands->count > 1)
        return error_usage(err, "unexpected argument '%s'", operands->items[known]) ||
               error_note(err, "usage: %s", usage.synopsis);
    const char *folder = user_cache_folder(arena);
    if (!folder)
        return error_set(err, "there is no cache folder") || error_note(err, "set HSACC_CACHE_DIR or HOME");
    if (clear)
        refusal_forget_all(folder);
    return clear ? cache_space_clear(folder, err) : print_stats(arena, folder, settings->json, err);
}

ExitStatus command_cache(const StrList *arguments) {
    Settings settings = {0};
    Error err;
    Arena arena = {0};
    bool ok = COMMAND_PARSE(&usage, arguments, &err, {flags, &settings}) && dispatch(&settings, &arena, &err);
    strlist_free(&settings.operands);
    arena_free(&arena);
    return finish(ok, &err);
}
