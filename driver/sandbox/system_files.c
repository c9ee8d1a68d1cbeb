#include "sandbox/system_files.h"

#include "base/text.h"
#include "sandbox/topology.h"

#include <inttypes.h>

#define MODULE_FOLDER "/sys/module/amdgpu"

bool system_files_cover(const char *path) {
    static const char *const covered[] = {"/sys/class/kfd", "/sys/devices/virtual/kfd",
                                          "/sys/class/drm", MODULE_FOLDER,
                                          "/proc/modules",  "/dev/kfd",
                                          "/dev/dri",       "/dev/dxg"};
    for (size_t i = 0; i < COUNT_OF(covered); i++) {
        const char *rest = text_after(path, covered[i]);
        if (rest && (*rest == '\0' || *rest == '/'))
            return true;
    }
    return false;
}

// rocminfo asks lsmod, or reads these itself.
static void write_module(Tree *tree) {
    tree_add_file(tree, "/proc", "modules", "amdgpu 0 0 - Live 0x0000000000000000\n");
    tree_add_file(tree, MODULE_FOLDER, "initstate", "live\n");
    tree_add_file(tree, MODULE_FOLDER, "refcnt", "0\n");
    tree_add_file(tree, MODULE_FOLDER, "coresize", "0\n");
    tree_add_folder(tree, MODULE_FOLDER "/holders");
    tree_add_link(tree, "/dev", "kfd", "/dev/null");
    tree_add_link(tree, "/sys/class/kfd", "kfd", "../../devices/virtual/kfd/kfd");
    tree_add_folder(tree, "/sys/devices/virtual/kfd/kfd/proc");
}

// ROCm SMI takes a card's place on the bus from its link. There are no sensors to read.
static void write_card(Tree *tree, size_t index) {
    Arena *arena = &tree->arena;
    const char *device = arena_printf(arena, "/sys/devices/pci0000:00/0000:%02x:00.0", topology_bus(index));
    tree_add_file(tree, device, "vendor", "%#x\n", AMD_VENDOR_ID);
    tree_add_file(tree, device, "device", "0x0000\n");
    tree_add_file(tree, device, "revision", "0x00\n");
    tree_add_file(tree, device, "subsystem_vendor", "%#x\n", AMD_VENDOR_ID);
    tree_add_file(tree, device, "subsystem_device", "0x0000\n");
    tree_add_file(tree, device, "product_name", SIM_PRODUCT_NAME "\n");
    tree_add_file(tree, device, "unique_id", "%016zx\n", FIRST_GPU_ID + index);
    tree_add_file(tree, device, "mem_info_vram_total", "%" PRIu64 "\n", topology_memory_size());
    const char *names[] = {arena_printf(arena, "card%zu", index),
                           arena_printf(arena, "renderD%zu", FIRST_RENDER_MINOR + index)};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *node = arena_printf(arena, "%s/drm/%s", device, names[i]);
        tree_add_link(tree, node, "device", "../..");
        tree_add_link(tree, "/sys/class/drm", names[i], arena_printf(arena, "../../..%s", node));
        tree_add_link(tree, "/dev/dri", names[i], "/dev/null");
    }
}

bool system_files_write(const char *root, const SandboxSettings *settings, Error *err) {
    Tree tree = {.root = root, .ok = true, .err = err};
    write_module(&tree);
    topology_write(&tree, settings);
    for (size_t i = 0; i < settings->gpus.count; i++)
        write_card(&tree, i);
    arena_free(&tree.arena);
    return tree.ok;
}
