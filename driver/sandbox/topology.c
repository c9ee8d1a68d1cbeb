#include "sandbox/topology.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "sandbox/sandbox.h"
#include "sim/sim.h"

#include <inttypes.h>
#include <sys/sysinfo.h>
#include <unistd.h>

enum { AMD_VENDOR_ID = 0x1002 };
enum { HEAP_SYSTEM = 0, HEAP_HIDDEN_FROM_HOST = 2, LINK_PCI_EXPRESS = 2, CACHE_GPU_DATA = 9 };
enum { CAPABILITY_DOORBELL_SHIFT = 12, CAPABILITY_SRAMECC = 1 << 26 };

typedef struct {
    Arena arena;
    const char *folder;
    bool ok;
    Error *err;
} Writer;

static void write_file(Writer *writer, const char *name, const char *text) {
    const char *path = path_join(&writer->arena, writer->folder, name);
    writer->ok = writer->ok && arena_check(&writer->arena, writer->err) &&
                 folder_create(path_folder(&writer->arena, path), writer->err) &&
                 file_write(path, bytes_of_text(text), writer->err);
}

static void write_node_file(Writer *writer, size_t node, const char *name, const char *text) {
    write_file(writer, arena_printf(&writer->arena, "nodes/%zu/%s", node, name), text);
}

static uint64_t host_memory_size(void) {
    return (uint64_t)get_phys_pages() * (uint64_t)getpagesize();
}

uint64_t topology_memory_size(void) {
    return align_up(host_memory_size() / 2, 1U << 30);
}

static void write_memory_bank(Writer *writer, size_t node, int heap, uint64_t size) {
    write_node_file(writer, node, "mem_banks/0/properties",
                    arena_printf(&writer->arena,
                                 "heap_type %d\nsize_in_bytes %" PRIu64
                                 "\nflags 0\nwidth 64\nmem_clk_max 1000\n",
                                 heap, size));
}

// There is no link back, from which runtimes would conclude that the host can touch device memory.
static void write_link_to_cpu(Writer *writer, size_t node) {
    write_node_file(writer, node, "io_links/0/properties",
                    arena_printf(&writer->arena, "type %d\nnode_from %zu\nnode_to 0\nweight 20\nflags 1\n",
                                 LINK_PCI_EXPRESS, node));
}

static void write_cache(Writer *writer, size_t node, unsigned level, unsigned kibibytes) {
    write_node_file(writer, node, arena_printf(&writer->arena, "caches/%u/properties", level - 1),
                    arena_printf(&writer->arena,
                                 "processor_id_low 0\nlevel %u\nsize %u\ncache_line_size 64\ntype %d\n"
                                 "sibling_map 1\n",
                                 level, kibibytes, CACHE_GPU_DATA));
}

static void write_cpu(Writer *writer) {
    write_node_file(writer, 0, "gpu_id", "0\n");
    write_node_file(writer, 0, "properties",
                    arena_printf(&writer->arena,
                                 "cpu_cores_count %d\nsimd_count 0\nmem_banks_count 1\ncaches_count 0\n"
                                 "io_links_count 0\ncpu_core_id_base 0\ngfx_target_version 0\n",
                                 get_nprocs()));
    write_memory_bank(writer, 0, HEAP_SYSTEM, host_memory_size());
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
        {"location_id", (index + 1) << 8},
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

static void write_gpu(Writer *writer, size_t index, const Target *target) {
    size_t node = index + 1;
    Buffer properties = {0};
    add_gpu_properties(&properties, index, target);
    writer->ok = writer->ok && buffer_check(&properties, writer->err);
    write_node_file(writer, node, "properties", buffer_text(&properties));
    write_node_file(writer, node, "gpu_id", arena_printf(&writer->arena, "%zu\n", FIRST_GPU_ID + index));
    write_node_file(writer, node, "name", SIM_PRODUCT_NAME "\n");
    write_memory_bank(writer, node, HEAP_HIDDEN_FROM_HOST, topology_memory_size());
    write_cache(writer, node, 1, 16);
    write_cache(writer, node, 2, 4096);
    write_link_to_cpu(writer, node);
    buffer_free(&properties);
}

bool topology_write(const char *folder, const TargetList *targets, Error *err) {
    Writer writer = {.folder = folder, .ok = true, .err = err};
    write_file(&writer, "generation_id", "1\n");
    write_file(&writer, "system_properties", "platform_oem 0\nplatform_id 0\nplatform_rev 0\n");
    write_cpu(&writer);
    for (size_t i = 0; i < targets->count; i++)
        write_gpu(&writer, i, &targets->items[i]);
    arena_free(&writer.arena);
    return writer.ok;
}
