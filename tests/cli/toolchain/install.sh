#!/bin/bash
# An installed tree works from wherever it is moved, and through a link.
source "$(dirname "$0")/../lib.sh"

need cmake
need_plain_build "a sanitized build cannot be installed"
[[ -f $BUILD_DIR/cmake_install.cmake ]] || skip "HSACC is not in a build folder"
fixture scale.cl
hsacc_quiet -mcpu=gfx906 scale.cl -o built.hsaco
DESTDIR='' cmake --install "$BUILD_DIR" --prefix "$PWD/first" >/dev/null
mv first 'moved tree'
mkdir links
ln -s '../moved tree/bin/hsacc' links/hsacc
PATH=$PWD/links:$PATH HSACC=hsacc hsacc_quiet -mcpu=gfx906 --no-cache scale.cl
expect_same scale.hsaco built.hsaco

find 'moved tree' -name hsacc-worker -delete
HSACC=links/hsacc hsacc_fails -mcpu=gfx906 --no-cache scale.cl
expect_stderr hsacc-worker
