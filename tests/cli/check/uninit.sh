#!/bin/bash
# The uninit check finds each planted read of unwritten memory, and is quiet on its corrected twin.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/check/planted.bash"

fixture unwritten.cl
for setting in gfx906:-O3 gfx1030:-O3 gfx906:-O0; do
    expect_planted uninit unwritten.cl "${setting%:*}" "${setting#*:}" \
        'half_a_tile=offset 508 of LDS' \
        'one_past_the_data=offset 512 of LDS' \
        'private_array=of scratch' \
        'accumulate=offset 0 of argument 0' \
        'counter=offset 0 of LDS' \
        'decide=offset 28 of LDS' \
        'forgotten_field=of LDS' \
        'just_past_the_data=offset 508 of LDS' \
        'record_without_data=of LDS' \
        'uniform_branch=offset 0 of LDS' \
        'never_selected=offset 256 of LDS' \
        'unset_register=v40, which nothing wrote; at -O0' \
        'stale_stack=of scratch'
done
