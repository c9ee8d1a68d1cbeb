#!/bin/bash
# On a full disk each command says so, and an earlier output stays.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/failing/writers.bash"

expect_writers_fail 'mount -t tmpfs -o size=1 full place && echo earlier >place/old' 'No space left'

# A full TMPDIR or cache either does no harm or is named as the cause.
for variable in TMPDIR HSACC_CACHE_DIR; do
    run unshare -rm bash -c 'mount -t tmpfs -o size=1 full place && echo >place/old && exec env "$@"' - \
        "$variable=$PWD/place" "$HSACC" --no-cache -mcpu=gfx906 add_one.cl -o again.hsaco
    expect_status 0 1
    if ((status == 0)); then expect_same again.hsaco add_one.hsaco; else expect_stderr 'No space left'; fi
done
