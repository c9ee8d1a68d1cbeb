#include "sandbox/topology.h"

#include <inttypes.h>
#include <sys/sysinfo.h>
#include <unistd.h>

enum { HEAP_SYSTEM = 0, HEAP_HIDDEN_FROM_HOST = 2, LINK_PCI_EXPRESS = 2, CACHE_GPU_DATA = 9 };
enum { CAPABILITY_DOORBELL_SHIFT = 12, CAPABILITY_SRAMECC = 1 << 26 };

enum { LINK_ENABLED = 1, LINK_LACKS_ATOMICS = 4 | 8 };

static const char *node_folder(Tree *tree, size_t node, const char *part) {
    return arena_printf(&tree->arena, TOPOLOGY_FOLDER "/nodes/%zu%s", node, part);
}

static uint64_t host_memory_size(void) {
    return (uint64_t)get_phys_pages() * (uint64_t)getpagesize();
}

uint64_t topology_memory_size(void) {
    return align_up(host_memory_size() / 2, 1U << 30);
}

unsigned topology_bus(size_t gpu_index) {
    return (unsigned)gpu_index + 1;
}

static void write_memory_bank(Tree *tree, size_t node, int heap, uint64_t size) {
    tree_add_file(tree, node_folder(tree, node, "/mem_banks/0"), "properties",
                  "heap_type %d\nsize_in_bytes %" PRIu64 "\nflags 0\nwidth 64\nmem_clk_max 1000\n", heap,
                  size);
}

// There is no link back, from which runtimes would conclude that the host can touch device memory.
static void write_link_to_cpu(Tree *tree, size_t node, bool lacks_atomics) {
    tree_add_file(
        tree, node_folder(tree, node, "/io_links/0"), "properties",
        "type %d\nnode_from %zu\nnode_to 0\nweight 20\nmin_bandwidth 0\nmax_bandwidth 0\nflags %d\n",
        LINK_PCI_EXPRESS, node, LINK_ENABLED | (lacks_atomics ? LINK_LACKS_ATOMICS : 0));
}

static void write_cache(Tree *tree, size_t node, unsigned level, unsigned kibibytes) {
    tree_add_file(tree, node_folder(tree, node, arena_printf(&tree->arena, "/caches/%u", level - 1)),
                  "properties",
                  "processor_id_low 0\nlevel %u\nsize %u\ncache_line_size 64\ntype %d\nsibling_map 1\n",
                  level, kibibytes, CACHE_GPU_DATA);
}

// Readers count on each folder, even when it is empty.
static void write_node(Tree *tree, size_t node, size_t gpu_id, const char *name) {
    static const char *const folders[] = {"/caches", "/io_links", "/p2p_links", "/perf"};
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        tree_add_folder(tree, node_folder(tree, node, folders[i]));
    tree_add_file(tree, node_folder(tree, node, ""), "gpu_id", "%zu\n", gpu_id);
    tree_add_file(tree, node_folder(tree, node, ""), "name", "%s\n", name);
}

static void write_cpu(Tree *tree) {
    write_node(tree, 0, 0, "");
    tree_add_file(tree, node_folder(tree, 0, ""), "properties",
                  "cpu_cores_count %d\nsimd_count 0\nmem_banks_count 1\ncaches_count 0\nio_links_count 0\n"
                  "p2p_links_count 0\ncpu_core_id_base 0\ngfx_target_version 0\nlocation_id 0\ndomain 0\n",
                  get_nprocs());
    write_memory_bank(tree, 0, HEAP_SYSTEM, host_memory_size());
}

static void add_gpu_properties(Buffer *out, size_t index, const Target *target) {
    const Processor *processor = target->processor;
    bool is_rdna = processor->flags & PROCESSOR_WAVE32;
    unsigned simds = is_rdna ? 2 : 4;
    const struct {
        const char *name;
        uint64_t value;
    } properties[] = {
        {"cpu_cores_count", 0},
        {"simd_count", (uint64_t)SANDBOX_COMPUTE_UNITS * simds},
        {"mem_banks_count", 1},
        {"caches_count", 2},
        {"io_links_count", 1},
        {"p2p_links_count", 0},
        {"max_waves_per_simd", is_rdna ? 16 : 8},
        {"lds_size_in_kb", sim_lds_capacity(target) / 1024},
        {"wave_front_size", is_rdna ? 32 : 64},
        {"array_count", 1},
        {"simd_arrays_per_engine", 1},
        {"cu_per_simd_array", SANDBOX_COMPUTE_UNITS},
        {"simd_per_cu", simds},
        {"max_slots_scratch_cu", 32},
        {"gfx_target_version", processor->major * 10000U + processor->minor * 100U + processor->stepping},
        {"vendor_id", AMD_VENDOR_ID},
        {"device_id", 0},
        {"location_id", topology_bus(index) << 8},
        {"domain", 0},
        {"hive_id", 0},
        {"drm_render_minor", FIRST_RENDER_MINOR + index},
        {"num_cp_queues", 24},
        {"num_gws", processor->major >= 9 ? SIM_SYNC_RESOURCES : 0}, // without them, no cooperative launch
        {"num_xcc", 1},
        {"max_engine_clk_fcompute", SIM_CLOCK_KILOHERTZ / 1000},
        {"local_mem_size", topology_memory_size()},
        {"fw_version", 999},
        {"capability", (processor->major < 9 ? 1U : 2U) << CAPABILITY_DOORBELL_SHIFT |
                           (target->sramecc == FEATURE_ON ? CAPABILITY_SRAMECC : 0)},
        {"unique_id", FIRST_GPU_ID + index},
    };
    for (size_t i = 0; i < COUNT_OF(properties); i++)
        buffer_printf(out, "%s %" PRIu64 "\n", properties[i].name, properties[i].value);
}

static void write_gpu(Tree *tree, size_t index, const SandboxSettings *settings) {
    size_t node = index + 1;
    Buffer properties = {0};
    add_gpu_properties(&properties, index, &settings->gpus.items[index]);
    tree->ok = tree->ok && buffer_check(&properties, tree->err);
    write_node(tree, node, FIRST_GPU_ID + index, SIM_PRODUCT_NAME);
    tree_add_file(tree, node_folder(tree, node, ""), "properties", "%s", buffer_text(&properties));
    write_memory_bank(tree, node, HEAP_HIDDEN_FROM_HOST, topology_memory_size());
    write_cache(tree, node, 1, 16);
    write_cache(tree, node, 2, 4096);
    write_link_to_cpu(tree, node, settings->lacks_pcie_atomics);
    buffer_free(&properties);
}

void topology_write(Tree *tree, const SandboxSettings *settings) {
    tree_add_file(tree, TOPOLOGY_FOLDER, "generation_id", "1\n");
    tree_add_file(tree, TOPOLOGY_FOLDER, "system_properties",
                  "platform_oem 0\nplatform_id 0\nplatform_rev 0\n");
    write_cpu(tree);
    for (size_t i = 0; i < settings->gpus.count; i++)
        write_gpu(tree, i, settings);
}
