#!/bin/bash
# LINT turns the warnings about a kernel's assembly into a failed build.
# labels: cmake
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/cmake_projects.sh"

project NONE <<'END'
add_hsaco(faulty SOURCES faulty.s TARGETS gfx90a ${GATE})
END
cp "$CLI_DIR/data/faulty.s" "$SOURCE"
configure
build
expect_stdout 'warning: matrix-wait'
configure -DGATE=LINT
run cmake --build "$BINARY"
expect_status 1
expect_stdout 'faulty.s:[0-9]+: error: matrix-wait'
