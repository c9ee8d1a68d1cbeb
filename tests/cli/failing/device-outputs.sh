#!/bin/bash
# An output may be a device, a named pipe or standard output.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/failing/writers.bash"

mkfifo pipe
for command in "${FILE_WRITERS[@]}"; do
    write_to() { read -ra words <<<"${command//OUT/$1}" && run "$HSACC" "${words[@]}"; }
    write_to /dev/null
    expect_status 0
    write_to /dev/full
    expect_status 1
    expect_stderr 'No space left'

    timeout 60 cat pipe >received &
    write_to pipe
    expect_status 0
    wait $!
    [[ -p pipe && -s received ]] || fail "the pipe got nothing, or was replaced"

    [[ $command == *' OUT' ]] || continue
    write_to -
    expect_status 0
    expect_same "$STDOUT" received
    expect_absent ./-
done
