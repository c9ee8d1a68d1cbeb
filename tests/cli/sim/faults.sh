#!/bin/bash
# A kernel's fault is reported in its author's terms, and the status is 1.
source "$(dirname "$0")/../lib.sh"

play gfx906 overrun
expect_status 1
expect_stderr "kernel 'add_index\(int\*, int\)': out-of-bounds read of 4 bytes at offset 400 of argument 0, which has 400 bytes" \
    'work-item \(100, 0, 0\)' 'source: .*scenes\.hip:[0-9]+'

play gfx906 overrun-shared
expect_status 1
expect_stderr 'offset 400 of argument 0, which has 400 bytes'

for scene in use-after-free pageable; do
    play gfx906 $scene
    expect_status 1
    expect_stderr 'offset 0 of argument 0, which points to no buffer'
done

for target in gfx906 gfx1030; do
    play $target assert
    expect_status 1
    expect_stderr "assertion .number != 13. failed" "kernel 'greet\(int\)': the kernel trapped"
done

run "$HSACC" sim -mcpu=gfx906 --keep-going -- "$BUILD_DIR/tests/cli/sim/scenes" assert-often
expect_status 1
expect_stdout 'assert-often ok'
expect_count "$STDERR" 1 'the kernel trapped'
