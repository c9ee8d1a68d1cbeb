#!/bin/bash
# labels: compile
# Sixteen builds at once, killed at random, never yield a wrong or partial file.
source "$(dirname "$0")/../cache.sh"

kernel_after '#include "v.h"' >k.cl
for variant in 0 1 2 3; do
    mkdir $variant
    cp k.cl $variant/
    define_value 1111111$variant >$variant/v.h
    hsacc_quiet --no-cache -mcpu=gfx906 $variant/k.cl -o $variant/expected
done
# A build that is killed as it starts cannot remove its temporary folder.
export TMPDIR=$SANDBOX/killed
mkdir "$TMPDIR"

for round in 1 2 3; do
    builds=()
    for build in {0..15}; do
        limit=$(printf '0.%03d' $((1 + RANDOM % 900 / (1 + build % 3 * 8))))
        ((build != round)) || limit=100
        timeout --foreground -s KILL "$limit" "$HSACC" -mcpu=gfx906 $((build % 4))/k.cl -o "$round-$build.hsaco" &
        builds+=($!)
    done
    ((round != 2)) || hsacc_quiet cache clear
    for build in {0..15}; do
        status=0
        wait "${builds[build]}" || status=$?
        expect_status 0 124 137
        [[ $status != 0 && ! -e $round-$build.hsaco ]] || expect_same "$round-$build.hsaco" $((build % 4))/expected
    done
done
for variant in 0 1 2 3; do
    hsacc_ok -v -mcpu=gfx906 $variant/k.cl
    expect_no_match "$STDERR" damaged
    expect_same k.hsaco $variant/expected
done
