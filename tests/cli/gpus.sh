# shellcheck shell=bash
# Running hsacc on the real ROCr, over the virtual GPUs of `hsacc sim`.
ROCR_FOLDER=${TEST_RUNTIME_FOLDER:-/usr/lib}
export HSACC_ROCR=${ROCR_FOLDER%/lib*}

# on_gpus TARGETS STATUS ARGUMENT...: hsacc ends with STATUS on a machine with these GPUs.
on_gpus() {
    run "$HSACC" sim "-mcpu=$1" -- "$HSACC" "${@:3}"
    expect_status "$2"
}

# on_gpus_with 'FLAG...' STATUS ARGUMENT...: the same on one gfx906, with flags for `hsacc sim`.
on_gpus_with() {
    local flags
    read -ra flags <<<"$1"
    run "$HSACC" sim -mcpu=gfx906 "${flags[@]}" -- "$HSACC" "${@:3}"
    expect_status "$2"
}
