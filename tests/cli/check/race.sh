#!/bin/bash
# The race check finds each planted race, and is quiet on its corrected twin.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/check/planted.bash"

fixture races.cl
for setting in gfx906:-O3 gfx1030:-O3 gfx906:-O0; do
    expect_planted race races.cl "${setting%:*}" "${setting#*:}" \
        'read_too_soon=of LDS with no barrier' \
        'overwrite_too_soon=of LDS with no barrier' \
        'lanes_collide=offset 12 of argument 0 .* in one instruction' \
        'groups_collide=offset 20 of argument 0 .* different groups' \
        'plain_sum=offset 8 of argument 0 .* different groups' \
        'late_reset=offset 0 of LDS' \
        'bytes_overlap=offset 1 of argument 0' \
        'last_group_sums=offset 4 of argument 0 .* different groups' \
        'lock=offset 4 of argument 0' \
        'flag_in_lds=of LDS with no barrier' \
        'shared_state=offset 0 of argument 0' 'only_tested=of LDS' 'only_compared=of LDS' \
        'same_value=of LDS with no barrier' \
        'unrelated_atomic=of LDS with no barrier' \
        'narrow_scope=offset 4 of argument 0 .* no release and acquire'
done
