// The two ways to fill a prefix. Each runs under the release's lock.
#pragma once

#include "install/install.h"

typedef bool Installer(Arena *arena, const Release *release, const char *prefix,
                       const InstallOptions *options, Error *err);

Installer conda_install;
Installer debian_install;

bool install_mark_finished(Arena *arena, const char *prefix, Error *err);
