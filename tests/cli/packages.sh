# shellcheck shell=bash
# For the cases in package/, after lib.sh. They use hsacc as another project would.
CHECKOUT=$(realpath "$CLI_DIR/../..")
need cmake ninja cc nm
need_plain_build "a plain program cannot load a sanitized library"
use_empty_cache
unset DESTDIR MAKEFLAGS LD_LIBRARY_PATH CMAKE_PREFIX_PATH CMAKE_BUILD_TYPE

succeeds() {
    run "$@"
    expect_status 0
}

# Installs the build, and moves its prefix to $PREFIX.
install_and_move() {
    PREFIX=$SANDBOX/moved
    succeeds cmake --install "$BUILD_DIR" --prefix "$SANDBOX/first"
    mv "$SANDBOX/first" "$PREFIX"
}

# make_package GENERATOR leaves the package in the current folder.
make_package() {
    succeeds cpack --config "$BUILD_DIR/CPackConfig.cmake" -G "$1" -B "$PWD"
    rm -r _CPack_Packages
}

# without_build_folder COMMAND... runs a command in a private mount namespace, where the build folder is empty.
without_build_folder() {
    local unshare=(unshare --mount)
    "${unshare[@]}" true 2>/dev/null || unshare+=(--map-root-user)
    "${unshare[@]}" true 2>/dev/null || skip "there are no mount namespaces to hide the build folder with"
    # shellcheck disable=SC2016
    succeeds "${unshare[@]}" bash -ec 'mount -t tmpfs hidden "$1" && exec "${@:2}"' - "$BUILD_DIR" "$@"
}

# Copies the separate project, with the GEMM kernel and its tests, into project/.
copy_gemm_project() {
    cp -r "$CLI_DIR/package/project" .
    cp -r "$CHECKOUT"/kernels/{gemm.cl,gemm.h,data} project
}

# What project/try.sh prints when all went well.
expect_gemm_ran() {
    expect_stdout '^100% tests passed' '^665 of 665 right on simulator \(gfx906\)' \
        '^665 of 665 right on simulator \(gfx90a'
}
