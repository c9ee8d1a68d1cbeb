#include "toolchain_install.h"

#include "print.h"

#include "compile/install.h"

#include <unistd.h>

static void say_waiting(const Release *release) {
    print_note("waiting for another installation of %s", release->name);
}

static bool report_unknown(const char *name, Error *err) {
    if (name)
        (void)error_usage(err, "hsacc cannot install '%s'", name);
    else
        (void)error_usage(err, "'toolchain install' needs a name");
    for (size_t i = 0; release_at(i); i++)
        (void)error_note(err, "it can install %s", release_at(i)->name);
    return false;
}

bool toolchain_install(const char *name, bool verbose, Error *err) {
    const Release *release = name ? release_by_name(name) : NULL;
    if (!release)
        return report_unknown(name, err);
    bool show = verbose || isatty(STDOUT_FILENO);
    if (!release_install(release, &(InstallOptions){show, say_waiting}, err))
        return false;
    if (show)
        print_note("%s is installed; --toolchain=%s chooses it", name, name);
    return true;
}
