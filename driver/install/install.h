// Installing a release, and keeping its packages.
#pragma once

#include "toolchain/release.h"

#define MIRROR_VARIABLE "HSACC_DEBIAN_MIRROR"

typedef struct {
    const char *package; // its file name
    size_t index, count;
    uint64_t bytes_done, bytes_total; // of all packages
} InstallProgress;

// Debian's packages come from `folder`, else `mirror`, else MIRROR_VARIABLE, else apt's mirror. Each field
// may be NULL.
typedef struct {
    const char *folder;
    const char *mirror;
    bool show_installer;                     // lets conda print its progress
    void (*on_wait)(const Release *release); // another installation of it is running
    void (*on_progress)(const InstallProgress *progress);
} InstallOptions;

// Does nothing when the release is installed and sound. A failure leaves no toolchain. Not for a threaded
// host: programs that start meanwhile inherit the lock.
bool release_install(const Release *release, const InstallOptions *options, Error *err);
// Fills a folder that can then be given as options->folder. An installation's own copy of the packages is
// used unless the options name a source.
bool release_export(const Release *release, const char *folder, const InstallOptions *options, Error *err);
