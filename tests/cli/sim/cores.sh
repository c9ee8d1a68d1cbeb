#!/bin/bash
# A launch starts no thread for a core that another launch has claimed.
source "$(dirname "$0")/../lib.sh"

need strace python3
need_plain_build "a sanitizer has threads of its own"
echo 'kernel void k(void) {}' >k.cl
hsacc_quiet -mcpu=gfx906 k.cl
# Prints how many threads a run starts while all cores are claimed.
count_threads() {
    python3 - strace -f -o trace -e trace=clone,clone3 "$HSACC" sim -mcpu=gfx906 "$@" -- \
        "$HSACC" run k.hsaco --global 640 --local 64 <<'END'
import os, socket, subprocess, sys, time
claims = {core: socket.socket(socket.AF_UNIX) for core in os.sched_getaffinity(0)}
for core, claim in claims.items():
    while True:
        try:
            claim.bind(f"\0hsacc-core-{core}".ljust(108, "\0"))
            break
        except OSError:  # another test has it
            time.sleep(0.001)
sys.exit(subprocess.call(sys.argv[1:]))
END
    grep -c CLONE_THREAD trace
}
alone=$(count_threads -j1)
expect_equal "$(count_threads)" "$alone"
(($(count_threads -j3) > alone)) || fail "-j3 starts no more threads than -j1"
