#include "device/rocr/rocr_library.h"

#include "base/bytes.h"
#include "base/os/file.h"
#include "base/strlist.h"
#include "base/text.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <stdlib.h>
#include <unistd.h>

#define LIBRARY_NAME "libhsa-runtime64.so.1"
#define OVERRIDE_VARIABLE "HSACC_ROCR"

RocrFunctions rocr;

bool rocr_check(RocrStatus status, const char *action, Error *err) {
    const char *text;
    if (status == ROCR_STATUS_SUCCESS)
        return true;
    if (rocr.status_string(status, &text) != ROCR_STATUS_SUCCESS)
        error_record(err, ERROR_FAILED, 0, "cannot %s: ROCr's status is %#x", action, status);
    else
        error_record(err, ERROR_FAILED, 0, "cannot %s: %s", action, text);
    return false;
}

bool rocr_explain_driver(int errno_value, Error *err) {
    if (errno_value == ENOENT)
        return error_set(err, "no AMD GPU driver: " KERNEL_DRIVER_PATH " does not exist") ||
               error_note(err, "load the amdgpu kernel module; give a container " KERNEL_DRIVER_PATH
                               " and /dev/dri");
    if (errno_value == EACCES || errno_value == EPERM)
        return error_set(err, "no permission to use the AMD GPU driver, " KERNEL_DRIVER_PATH) ||
               error_note(err,
                          "join the group that owns it, as with 'sudo usermod -aG render $USER', and log "
                          "in again");
    return error_system(err, errno_value, "cannot open the AMD GPU driver, " KERNEL_DRIVER_PATH) ||
           error_note(err, "'sudo dmesg' shows what amdgpu and kfd reported");
}

// ROCr gives one status for all of these failures.
static bool check_driver(Error *err) {
    int fd = open(KERNEL_DRIVER_PATH, O_RDWR | O_CLOEXEC);
    int reason = errno;
    if (fd < 0)
        return (reason == ENOENT && file_exists(WINDOWS_DRIVER_PATH)) || rocr_explain_driver(reason, err);
    close(fd);
    return true;
}

static void add_prefix(StrList *files, const char *prefix) {
    static const char *const folders[] = {"lib", "lib64", "lib/x86_64-linux-gnu"};
    for (size_t i = 0; prefix && *prefix && i < COUNT_OF(folders); i++)
        strlist_addf(files, "%s/%s/" LIBRARY_NAME, prefix, folders[i]);
}

static void add_usual_places(StrList *files, const StrList *prefixes) {
    for (size_t i = 0; prefixes && i < prefixes->count; i++)
        add_prefix(files, prefixes->items[i]);
    add_prefix(files, getenv("ROCM_PATH"));
    add_prefix(files, "/opt/rocm");
    glob_t versions;
    if (glob("/opt/rocm-*", GLOB_NOSORT, NULL, &versions) == 0) {
        qsort((void *)versions.gl_pathv, versions.gl_pathc, sizeof *versions.gl_pathv,
              text_compare_newest_first);
        for (size_t i = 0; i < versions.gl_pathc; i++)
            add_prefix(files, versions.gl_pathv[i]);
    }
    globfree(&versions);
    add_prefix(files, getenv("CONDA_PREFIX"));
}

static const char *first_present(const StrList *files) {
    for (size_t i = 0; i < files->count; i++)
        if (file_exists(files->items[i]))
            return files->items[i];
    return NULL;
}

static void *open_file(const char *file, Error *err) {
    void *library = dlopen(file, RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        (void)error_set(err, "cannot load ROCr: %s", dlerror());
        (void)error_note(err, "install ROCm or Debian's libhsa-runtime64-1, or set " OVERRIDE_VARIABLE
                              " to the folder that holds its lib/");
    }
    return library;
}

static void *open_library(const StrList *prefixes, Error *err) {
    // Two copies cannot share the kernel driver, so one that the program has loaded comes first.
    void *library = dlopen(LIBRARY_NAME, RTLD_NOW | RTLD_NOLOAD);
    if (library)
        return library;
    const char *override = getenv(OVERRIDE_VARIABLE);
    bool overridden = override && *override;
    StrList files = {0};
    if (overridden)
        add_prefix(&files, override);
    else
        add_usual_places(&files, prefixes);
    const char *file = first_present(&files);
    if (overridden && !file)
        (void)error_set(err, OVERRIDE_VARIABLE " is '%s', which has no lib/" LIBRARY_NAME, override);
    else if (strlist_check(&files, err))
        library = open_file(file ? file : LIBRARY_NAME, err);
    strlist_free(&files);
    return library;
}

static bool bind_functions(const char **path, void *library, Error *err) {
#define ROW(result, name, ...) {"hsa_" #name, offsetof(RocrFunctions, name)},
    static const struct {
        const char *name;
        size_t offset;
    } rows[] = {ROCR_FUNCTIONS(ROW)};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        void *function = dlsym(library, rows[i].name);
        Dl_info place;
        if (!function || !dladdr(function, &place))
            return error_set(err, "this ROCr lacks %s", rows[i].name) ||
                   error_note(err, "set " OVERRIDE_VARIABLE " to the folder of ROCm 5.2 or later");
        memcpy((char *)&rocr + rows[i].offset, (const void *)&function, sizeof function);
        *path = place.dli_fname;
    }
    return true;
}

bool rocr_start(const char **path, const StrList *prefixes, Error *err) {
    void *library = check_driver(err) ? open_library(prefixes, err) : NULL;
    if (!library || !bind_functions(path, library, err))
        return false;
    if (rocr_check(rocr.init(), "start ROCr", err))
        return true;
    return file_exists(KERNEL_DRIVER_PATH)
               ? error_note(err, "%s must know this GPU, and you need permission on /dev/dri/renderD*", *path)
               : error_note(err, "%s must be AMD's build for WSL, and Windows needs AMD's driver", *path);
}
