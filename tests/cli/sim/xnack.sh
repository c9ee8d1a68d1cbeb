#!/bin/bash
# With xnack+, kernels reach the program's own memory, and device buffers are still checked.
source "$(dirname "$0")/../lib.sh"

expect_scenes gfx90a:xnack+ pageable managed copies large-copies rectangles variables

play gfx90a:xnack+ overrun
expect_status 1
expect_stderr 'offset 400 of argument 0, which has 400 bytes'

play gfx90a:xnack+ use-after-free
expect_status 1
expect_stderr 'points to no buffer'

play gfx90a:xnack+ read-only
expect_status 1
expect_stderr 'write of 4 bytes .* which is read-only'
