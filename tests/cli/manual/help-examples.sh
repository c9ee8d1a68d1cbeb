#!/bin/bash
# The --help of every command, and of every action of a command, has an example of it.
source "$(dirname "$0")/../lib.sh"

expect_example() {
    hsacc_ok "$@" --help
    sed -n '/^Example:$/,$p' "$STDOUT" >example
    expect_match example "^  hsacc ${*:--mcpu=.*}( |\$)"
    echo "$*" >>seen
}

expect_example
for command in $("$HSACC" --help | sed -nE 's/^  hsacc ([a-z][a-z-]+) .*/\1/p'); do
    expect_example "$command"
    actions=$(sed -nE "1s/^usage: hsacc $command ([a-z]+( \| [a-z]+)+).*/\1/p" "$STDOUT")
    for action in ${actions//|/}; do
        expect_example "$command" "$action"
    done
done
expect_match seen '^verify$' '^toolchain install$' '^cache clear$'
