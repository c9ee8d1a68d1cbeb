#!/bin/bash
# Threads and devices share one compile for each target. The program is library/fallback.c.
# labels: threads
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/modules.sh"

need strace
# A name of its own makes the module new to the cache, which stays prepared for the toolchain.
assemble portable.spv -e "s/FACTOR/${SANDBOX##*.}/"
hsacc_quiet bundle portable.spv -o k.hipfb

# expect_translations N FILE: 8 threads, each with a device of one of two targets, open FILE at once.
expect_translations() {
    rm -f trace
    ASAN_OPTIONS=detect_leaks=0 run strace -f -z --seccomp-bpf -e trace=execve -o trace \
        "$BUILD_DIR/tests/cli/library/library-fallback" "$2"
    expect_status 0
    expect_count "$STDOUT" 8 '^42$'
    expect_count trace "$1" 'execve\("[^"]*llvm-spirv.*"-r"'
}

expect_translations 2 k.hipfb
expect_translations 0 portable.spv
