#!/bin/bash
# A wrong argument or target stops CMake while it configures.
# labels: cmake
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/cmake_projects.sh"

refused() {
    project NONE <<<"add_hsaco($1)"
    try_configure
    expect_status 1
    tr -s ' \n' ' ' <"$STDERR" >message
    expect_match message "$2"
}

kernel one
refused 'k SOURCE one.cl' "'SOURCE'; did you mean SOURCES"
refused 'k SOURCES one.cl TARGTES gfx906' "'TARGTES'; did you mean TARGETS"
refused 'k SOURCES one.cl TARGETS gfx906 EMBEDDED' "unknown argument 'EMBEDDED'"
refused 'k SOURCES one.cl TARGETS gfx906 DEFINITIONS A BUNDEL' 'did you mean BUNDLE'
refused 'k SOURCES one.cl TARGETS gfx906 OPTIONS -O2 TESTS' 'did you mean TEST'
refused 'k SOURCES one.cl TARGETS gfx906 OPTIONS -c' 'would change which files'
refused 'k SOURCES one.cl TARGETS gfx906 DESTINATION' 'DESTINATION needs a value'
refused 'k SOURCES one.cl TARGETS gfx906 EMBED' 'needs the language C or CXX'
refused 'k TARGETS gfx906' 'SOURCES needs'
refused 'SOURCES one.cl' 'first argument is the name'
refused 'k SOURCES one.cl' 'no GPU to build for'
refused 'k SOURCES one.cl TARGETS gxf90a' "unknown processor 'gxf90a' in TARGETS; did you mean 'gfx90a'"
refused 'k SOURCES one.cl TARGETS gfx1030:xnack-' 'gfx1030 takes no features'
refused 'k SOURCES one.cl TARGETS gfx90a:xnack' 'followed by \+ or -'
refused 'k SOURCES one.cl TARGETS $<1:gfx906>' 'needs BUNDLE'
HSACC_KFD_TOPOLOGY=$PWD refused 'k SOURCES one.cl TARGETS native' 'needs an AMD GPU'
