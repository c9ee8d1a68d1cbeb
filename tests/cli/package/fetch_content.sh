#!/bin/bash
# A separate project fetches hsacc by a git URL and runs GEMM, and takes on none of hsacc's settings.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/packages.sh"

need git pkg-config
# A repository of its own holds the working tree, whether that is committed or not.
mkdir origin
cp -r "$CHECKOUT"/{CMakeLists.txt,LICENSE,README.md,cmake,docs,driver,examples,kernels,packaging,tests,toolchain.json} origin
unset "${!GIT_@}"
export GIT_CONFIG_GLOBAL=/dev/null
git -C origin init -q -b main
git -C origin add .
git -C origin -c user.name=test -c user.email=test@example.invalid commit -q -m 'Working tree'

copy_gemm_project
without_build_folder bash project/try.sh "-DHSACC_URL=file://$PWD/origin"
expect_gemm_ran
expect_stdout "libhsacc.so.1 => $PWD/build/_deps/"

expect_match build/CMakeCache.txt '^CMAKE_BUILD_TYPE:STRING=$'
expect_no_match build/CMakeCache.txt '^CPACK_' '^CMAKE_INSTALL_(LIB|DOC)DIR' '^CMAKE_PROJECT_VERSION' '^BUILD_TESTING'
expect_absent build/CPackConfig.cmake build/compile_commands.json build/_deps/hsacc-build/{tests,kernels}
ninja -C build -t commands app | grep -F /app.c >app.commands
expect_no_match app.commands ' -W(all|conversion)' _GNU_SOURCE ' -std=' -fvisibility
sed -nE 's|.*/hsacc-build/.*CMakeFiles/([^/]+)\.dir$|\1|p' build/CMakeFiles/TargetDirectories.txt >targets
expect_match targets '^hsacc$'
run grep -vE '^hsacc|^(edit_cache|rebuild_cache|test)$' targets
expect_status 1
succeeds cmake --install build --prefix "$PWD/prefix"
expect_absent prefix

# With HSACC_INSTALL, the same objects make an installation. This one has a multiarch folder, and is moved.
libdir=lib/$(cc -print-multiarch)
succeeds cmake build -DHSACC_INSTALL=ON "-DCMAKE_INSTALL_LIBDIR=$libdir"
succeeds cmake --build build
succeeds cmake --install build --prefix "$PWD/prefix"
mv prefix moved
rm -rf build
without_build_folder bash project/try.sh "-DCMAKE_PREFIX_PATH=$PWD/moved"
expect_gemm_ran
expect_stdout "libhsacc.so.1 => $PWD/moved/$libdir"
expect_equal "$(realpath "$(pkg-config --variable=includedir "moved/$libdir/pkgconfig/hsacc.pc")")" "$PWD/moved/include"
