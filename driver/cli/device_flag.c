#include "cli/device_flag.h"

#include "cli/print.h"

#include "base/text.h"

bool device_flag_set(void *settings, const Flag *flag, const char *value, Error *err) {
    static const char *const names[] = {
        [CHOOSE_AUTO] = "auto", [CHOOSE_GPU] = "gpu", [CHOOSE_SIMULATOR] = "sim"};
    for (DeviceChoice choice = 0; choice < COUNT_OF(names); choice++)
        if (text_equal(value, names[choice])) {
            *(DeviceChoice *)((char *)settings + flag->data) = choice;
            return true;
        }
    return error_usage(err, "%s takes auto, gpu or sim, not '%s'", flag->spelling, value);
}

void device_flag_prepare(const char *toolchain) {
    if (gpu_may_exist())
        gpu_claim_process();
    device_choice_follow_toolchain(toolchain);
}

bool device_flag_check(DeviceChoice choice, const char *toolchain, Error *err) {
    size_t count;
    if (choice == CHOOSE_SIMULATOR)
        return true;
    device_flag_prepare(toolchain);
    if (gpu_count(&count, err))
        return true;
    if (choice == CHOOSE_GPU)
        return error_note(err, "--device=sim needs no GPU");
    if (gpu_driver_is_present()) {
        print_warning("using the simulator: %s", err->message);
        print_note("'hsacc devices' says what to do");
    }
    return true;
}
