#!/bin/bash
# A program built by hipcc gets right results from copies, launches, streams, events and variables.
source "$(dirname "$0")/../lib.sh"

for target in gfx803 gfx906 gfx90a gfx1030; do
    expect_scenes $target copies large-copies rectangles streams variables managed printf
    expect_stdout '^item 0 has 1\.25 and text$' '^item 1 has 1\.25 and text$'
done
