#!/bin/bash
# Targets and their kernels together stay within -j, and within make's jobserver.
source "$(dirname "$0")/../variants.sh"

mkfifo stuck
for name in a b c; do echo "kernel void $name() { __asm volatile(\".include \\\"stuck\\\"\"); }"; done >k.cl

# expect_waiting COUNT ARGUMENT...: that many pieces come to wait for the pipe, and no more.
expect_waiting() {
    "$HSACC" -mcpu=gfx900,gfx906 --split-kernels --no-cache k.cl "${@:2}" &
    local hsacc=$! waiting=0 steady=0 process tries
    for ((tries = 0; steady < 10 && tries < 400; tries++)); do
        sleep 0.05
        waiting=0
        for process in $(descendants $hsacc); do
            [[ $(cat "/proc/$process/wchan" 2>/dev/null) != @(wait_for_partner|pipe_wait|fifo_open) ]] || waiting=$((waiting + 1))
        done
        ((waiting < $1)) || steady=$((steady + 1))
    done
    kill $hsacc
    wait $hsacc || true
    expect_equal $waiting "$1"
}
expect_waiting 1 -j1
expect_waiting 3 -j3
expect_waiting 6 -j8
serve_tokens abc
MAKEFLAGS="-j9 --jobserver-auth=fifo:$SANDBOX/tokens" expect_waiting 4
expect_tokens abc
