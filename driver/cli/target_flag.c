#include "target_flag.h"

#include "format/target.h"

bool flag_add_targets(void *settings, const Flag *flag, const char *value, Error *err) {
    return target_list_parse((TargetList *)((char *)settings + flag->data), value, err);
}
