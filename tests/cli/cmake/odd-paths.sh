#!/bin/bash
# Folders with spaces, dollars, hashes and accents.
# labels: cmake
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/cmake_projects.sh"

for GENERATOR in Ninja 'Unix Makefiles'; do
    SOURCE="$PWD/$GENERATOR/sóurce \$a"
    # CMake's Makefiles cannot have '#' in the source folder's path.
    [[ $GENERATOR != Ninja ]] || SOURCE+='#'
    BINARY="$PWD/$GENERATOR/bïnary \$b"
    kernel one 'v #$é.h'
    echo >"$SOURCE/v #\$é.h"
    project C <<<'add_hsaco(one SOURCES one.cl TARGETS gfx906 EMBED TEST)'
    configure
    expect_built one
    echo '#define VALUE 0x11112222' >"$SOURCE/v #\$é.h"
    expect_built one
    expect_constant "$BINARY/one.hsaco" 11112222
done
