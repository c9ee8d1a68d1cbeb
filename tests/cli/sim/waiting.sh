#!/bin/bash
# Groups that wait for one another finish on any number of threads and in any order, and the checks are quiet.
# labels: compile
source "$(dirname "$0")/../lib.sh"

targets=gfx803,gfx90a,gfx1030
(($(llvm_major) < 19)) || targets=gfx942,gfx1100,gfx1201

# One program at a time, so that its groups get all the threads.
for file in "$CLI_DIR"/../sim/waiting/{groups,wave_sync}.cl; do
    for threads in 1 2 5; do
        hsacc_ok test --device=sim --timeout=20 "-mcpu=$(cut -d , -f 2 <<<$targets)" -j$threads "$file"
    done
done
for flags in --check=all '--schedule=random --seed=1' '--schedule=random --seed=2 --check=all'; do
    # shellcheck disable=SC2086 # several flags
    hsacc_ok test --device=sim --timeout=20 -mcpu=$targets $flags "$CLI_DIR/../sim/waiting"
done
