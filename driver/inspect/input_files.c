#include "inspect/input_files.h"

#include "base/file_map.h"
#include "base/interrupt.h"
#include "base/text.h"

#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    GroupVisitor *visit;
    void *context;
    bool refused;
    Error refusal;
} Walk;

static bool pass_on(void *context, const ImageGroup *group, Error *err) {
    Walk *walk = context;
    walk->refused = !interrupt_check(err) || !walk->visit(walk->context, group, err);
    if (walk->refused)
        walk->refusal = *err;
    return !walk->refused;
}

bool input_walk(const char *path, GroupVisitor *visit, void *context, Error *err) {
    FileMap map;
    if (!file_map_open(&map, path, err))
        return false;
    Walk walk = {.visit = visit, .context = context};
    bool ok = container_walk(map.bytes, pass_on, &walk, err) || error_context(err, "%s", path);
    if (walk.refused)
        *err = walk.refusal;
    file_map_close(&map);
    return ok;
}

bool input_check_not_overwritten(const StrList *inputs, const char *output, Error *err) {
    struct stat written;
    if (stat(output, &written) != 0 || !S_ISREG(written.st_mode))
        return true;
    for (size_t i = 0; i < inputs->count; i++) {
        const char *input = inputs->items[i];
        struct stat status;
        int result = text_equal(input, "-") ? fstat(STDIN_FILENO, &status) : stat(input, &status);
        if (result == 0 && status.st_dev == written.st_dev && status.st_ino == written.st_ino)
            return error_usage(err, "writing '%s' would overwrite the input '%s'", output, input) ||
                   error_note(err, "name another place with -o");
    }
    return true;
}
