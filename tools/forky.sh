# Folders with the Debian whose ROCm has the LLVM of rocm-7.0: a peer for `./dev bench heavy`, and the libraries'
# own tests for `./dev libraries`.

FORKY_FOLDER=$TOOLCHAINS/forky
FORKY_PACKAGES=hipcc,librocprim-dev,python3

LIBRARIES_FOLDER=$TOOLCHAINS/libraries
LIBRARIES_PACKAGES=librocblas4-tests,librocprim-tests,libhipcub-tests,librocfft0-tests,llama.cpp-tests
LIBRARIES_PACKAGES+=,libggml0-backend-hip,piglit,rocm-opencl-icd,clinfo,rocminfo,rocm-smi,hipcc,cmake,make,jq,python3
LIBRARIES_PACKAGES+=,libdw1t64,libyaml-0-2,libcmocka0 # for hsacc and its own tests

# make_forky FOLDER PACKAGE,...
make_forky() {
    is_made "$1" "$2" && return
    bootstrap_debian "$1" forky "$2" sid
    echo "$2" >"$1.done"
}

# in_forky FOLDER COMMAND...
in_forky() {
    as_root bash tools/enter-root.sh "$1" "$(id -u):$(id -g)" "${@:2}"
}

# hsacc's own tests of ROCr and HIP, on 6.4, and those of the tools that only that folder has.
test_on_forky_runtime() {
    in_forky "$LIBRARIES_FOLDER" env TEST_RUNTIME_FOLDER=/usr/lib/x86_64-linux-gnu HSACC=build/bin/hsacc \
        HSACC_CACHE_DIR=build/tests/cli/cache-forky bash tests/cli/run.sh 'runtime|forky'
}
