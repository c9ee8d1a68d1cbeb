#include "preload/driver.h"

#include "base/text.h"
#include "checks/checks.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

// Offsets are never used twice, and only the pages in use take memory.
static const off_t file_size = (off_t)1 << 60;

static pthread_mutex_t start_lock = PTHREAD_MUTEX_INITIALIZER;
static Driver *_Atomic running;

static void print_error(const Error *err) {
    Buffer text = {0};
    buffer_printf(&text, "hsacc: error: %s\n", err->message);
    Bytes notes = bytes_of_text(err->note);
    for (Bytes line; text_next_line(&line, &notes);)
        buffer_printf(&text, "hsacc: note: %.*s\n", (int)line.size, (const char *)line.data);
    (void)fputs(buffer_text(&text), stderr);
    buffer_free(&text);
}

void driver_report(const Driver *driver, const Error *err) {
    sandbox_note_fault(&driver->sandbox);
    (void)fflush(stdout); // the runtime is about to abort
    print_error(err);
}

void driver_report_finding(Driver *driver, const Finding *finding) {
    pthread_mutex_lock(&driver->lock);
    bool is_new = true;
    for (size_t i = 0; is_new && i < driver->reported.count; i++)
        is_new = !finding_place_equal(&driver->reported.items[i], &finding->place);
    if (is_new)
        (void)VECTOR_PUSH(&driver->reported, finding->place); // without the memory, it is only reported again
    pthread_mutex_unlock(&driver->lock);
    if (is_new)
        driver_report(driver, &finding->text);
}

static bool add_gpu(Driver *driver, const Target *target, Error *err) {
    Gpu *gpu = &driver->gpus[driver->gpu_count];
    gpu->target = *target;
    gpu->doorbells = mmap(NULL, DOORBELL_PAGE_SIZE, PROT_READ | PROT_WRITE, MAP_SHARED, driver->file,
                          (off_t)doorbell_page_offset(driver->gpu_count++));
    if (gpu->doorbells == MAP_FAILED)
        return error_system(err, errno, "cannot map a virtual GPU's doorbells");
    SimConfig config = {.target = *target,
                        .decoder = decode_with(&gpu->compiler),
                        .compute_units = SANDBOX_COMPUTE_UNITS,
                        .checks = driver->sandbox.settings.checks};
    checks_add_observers(&config);
    gpu->sim = sim_create(&config, err);
    return gpu->sim != NULL;
}

static bool start(Driver *driver, Error *err) {
    driver->file = memfd_create("hsacc-gpu", MFD_CLOEXEC);
    if (driver->file < 0 || ftruncate(driver->file, file_size) != 0)
        return error_system(err, errno, "cannot create the virtual GPUs' memory");
    driver->next_offset = doorbell_page_offset(MOST_GPUS);
    pthread_mutex_init(&driver->lock, NULL);
    pthread_cond_init(&driver->event_was_set, NULL);
    bool ok = sandbox_join(&driver->sandbox, err);
    for (size_t i = 0; ok && i < driver->sandbox.settings.gpus.count; i++)
        ok = add_gpu(driver, &driver->sandbox.settings.gpus.items[i], err);
    return ok;
}

static void free_unstarted(Driver *driver) {
    for (size_t i = 0; i < driver->gpu_count; i++) {
        sim_destroy(driver->gpus[i].sim);
        munmap(driver->gpus[i].doorbells, DOORBELL_PAGE_SIZE);
    }
    close(driver->file);
    sandbox_free(&driver->sandbox);
    free(driver);
}

// As with the real driver, a forked child has nothing of its parent's and must start afresh.
static void forget_in_child(void) {
    running = NULL;
    start_lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
}

// It lasts until the process ends, since runtimes use it from their own destructors.
static Driver *create(void) {
    Error err;
    Driver *driver = calloc(1, sizeof *driver);
    if (!driver || start(driver, &err)) {
        pthread_atfork(NULL, NULL, forget_in_child);
        return driver;
    }
    print_error(&err);
    free_unstarted(driver);
    return NULL;
}

int driver_open(void) {
    pthread_mutex_lock(&start_lock);
    if (!driver_running())
        running = create();
    Driver *driver = running;
    pthread_mutex_unlock(&start_lock);
    if (driver)
        return fcntl(driver->file, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    errno = ENODEV;
    return -1;
}

Driver *driver_running(void) {
    return running;
}

bool driver_owns(const Driver *driver, int fd) {
    struct stat ours;
    struct stat theirs;
    return fstat(driver->file, &ours) == 0 && fstat(fd, &theirs) == 0 && ours.st_dev == theirs.st_dev &&
           ours.st_ino == theirs.st_ino;
}

Gpu *driver_find_gpu(Driver *driver, uint32_t gpu_id) {
    return gpu_id - FIRST_GPU_ID < driver->gpu_count ? &driver->gpus[gpu_id - FIRST_GPU_ID] : NULL;
}
