# shellcheck shell=bash
# What the cases of the barrier and waitcnt checks share.

# launch_checked CHECK FILE KERNEL ITEMS: runs one group, with a buffer of zeros.
launch_checked() {
    head -c 2048 /dev/zero >zeros.bin
    run "$HSACC" run "--check=$1" "$2" --kernel "$3" --global "$4" --local "$4" --arg in:zeros.bin
}

# expect_planted CHECK KERNEL ITEMS PATTERN...: wrong.hsaco gives one finding, and fixed.hsaco none.
expect_planted() {
    launch_checked "$1" wrong.hsaco "$2" "$3"
    expect_status 1
    expect_count "$STDERR" 1 "error: $1: kernel '$2': "
    expect_stderr "${@:4}"
    launch_checked "$1" fixed.hsaco "$2" "$3"
    expect_status 0
}

# build_twins SOURCE TARGET FLAG...
build_twins() {
    fixture "$1"
    echo '__kernel void empty(void) {}' >empty.cl
    "$HSACC" empty.cl "-mcpu=$2" -o empty.hsaco 2>/dev/null || skip "the toolchain does not build for $2"
    hsacc_ok -g -cl-std=CL2.0 "$1" "-mcpu=$2" "${@:3}" -o wrong.hsaco
    hsacc_ok -g -cl-std=CL2.0 "$1" "-mcpu=$2" "${@:3}" -DFIXED -o fixed.hsaco
}

# expect_waits_checked TARGET GENERATION
expect_waits_checked() {
    local kernel pattern lanes=$(($2 >= 10 ? 32 : 64))
    build_twins waits.cl "$1" "-DGENERATION=$2"
    expect_planted waitcnt no_wait $lanes 'v10 is read before the wait for its load \((vm|load)cnt\)' \
        'instruction: global_load_(dword|b32) v10' 'instruction: v_mov_b32(_e32)? v20, v10' 'source: .*waits.cl:46$'
    while read -r kernel pattern; do
        expect_planted waitcnt "$kernel" $lanes "$pattern"
    done <<'END'
count_too_high v11 is read
wrong_counter v10 is read .*\((lgkm|ds)cnt\)
combined v10 is read
overwritten v10 is overwritten
two_queues v10 is overwritten
scalar_order s20 is read .*kmcnt\)
branch vcc_lo is read
atomic instruction: global_atomic_add
flat v10 is read .*\((lgkm|ds)cnt\)
stored instruction: ds_(write|store)_b32
lanes overwritten by work-item \(1, 0, 0\)
halves v10 is read
saturated v10 is read
store_counted v10 is read
END
    (($2 < 11)) || expect_planted waitcnt dual $lanes 'v11 is read'
}

# expect_barriers_checked TARGET FLAG... A group of 100 ends in a partial wave.
expect_barriers_checked() {
    local part='only part of a work-group reaches a barrier' different='wait at different barriers'
    build_twins barriers.cl "$@"
    expect_planted barrier early_return 100 "$part" 'barriers.cl:16$' 'by work-item \(64, 0, 0\)'
    expect_planted barrier some_lanes 100 "$part" 'barriers.cl:22$' 'not reached by work-item \(0, 0, 0\)'
    expect_planted barrier no_lanes 100 "$part" 'barriers.cl:28$' 'note: reached by work-item \(64, 0, 0\)'
    expect_planted barrier trip_count 100 "$part" 'barriers.cl:35$'
    expect_planted barrier two_barriers 100 "$different" 'barriers.cl:42$' 'barriers.cl:46$'
    expect_planted barrier two_calls 100 "$different" 'barriers.cl:58$' 'barriers.cl:62$'
}
