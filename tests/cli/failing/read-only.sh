#!/bin/bash
# In a read-only folder each command says so, and an earlier output stays.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/failing/writers.bash"

expect_writers_fail 'mount -t tmpfs fixed place && echo earlier >place/old && mount -o remount,ro,bind place' \
    'Read-only file system'
