// Installing a release through micromamba, mamba or conda.
//
// A conda prefix cannot be renamed, so it is built in place, under a lock, and marked when it is whole.
#pragma once

#include "compile/release.h"

typedef struct {
    bool show_installer;                     // lets the installer print its progress
    void (*on_wait)(const Release *release); // another installation of it is running
} InstallOptions;

// Does nothing when the release is installed and sound. Not for a threaded host: programs that start
// meanwhile inherit the lock.
bool release_install(const Release *release, const InstallOptions *options, Error *err);
