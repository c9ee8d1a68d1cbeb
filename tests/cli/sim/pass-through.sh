#!/bin/bash
# The program's arguments, input, output, exit status and signals are its own.
source "$(dirname "$0")/../lib.sh"

run "$HSACC" sim -mcpu=gfx906 -- sh -c 'cat; printf "[%s]" "$@" >&2; exit 42' sh --help 'a b' @file -- <<<input
expect_status 42
expect_equal "$(cat "$STDOUT")" input
expect_equal "$(cat "$STDERR")" '[--help][a b][@file][--]'

run "$HSACC" sim -mcpu=gfx906 -- sh -c 'kill -TERM $$'
expect_status 143

# A signal sent to hsacc reaches the program, which decides what it means.
run "$HSACC" sim -mcpu=gfx906 -- sh -c 'trap "exit 7" TERM; kill -TERM $PPID; for i in $(seq 100); do sleep 0.05; done'
expect_status 7
