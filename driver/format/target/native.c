#include "format/target/native.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "base/text.h"

// As MMmmss in decimal; 0 for a CPU node.
static unsigned long read_target_version(const char *properties_path) {
    static const char key[] = "gfx_target_version ";
    Buffer text = {0};
    Error ignored;
    const char *line = file_read(&text, properties_path, &ignored) ? strstr(buffer_text(&text), key) : NULL;
    unsigned long version = line ? strtoul(line + strlen(key), NULL, 10) : 0;
    buffer_free(&text);
    return version;
}

bool native_targets(TargetList *targets, Error *err) {
    const char *topology = getenv(TOPOLOGY_VARIABLE);
    Arena arena = {0};
    const char *folder =
        path_join(&arena, topology && *topology ? topology : "/sys/class/kfd/kfd/topology", "nodes");
    StrList nodes = {0};
    folder_list(&nodes, folder);
    bool ok = true;
    bool found = false;
    for (size_t i = 0; ok && i < nodes.count; i++) {
        unsigned long version =
            read_target_version(arena_printf(&arena, "%s/%s/properties", folder, nodes.items[i]));
        if (version == 0)
            continue;
        found = true;
        const char *name =
            arena_printf(&arena, "gfx%lu%lx%lx", version / 10000, version / 100 % 100, version % 100);
        ok = target_list_parse(targets, name, err);
    }
    if (!found)
        ok = error_set(err, "the target 'native' needs an AMD GPU, and the kernel driver lists none in %s",
                       folder) ||
             error_note(err, "name the target, as in -mcpu=gfx906; 'hsacc targets' lists them");
    strlist_free(&nodes);
    arena_free(&arena);
    return ok;
}
