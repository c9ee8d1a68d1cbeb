#!/bin/bash
# add_hsaco() reads a toolchain.json from any editor, and targets as they are pasted.
# labels: cmake
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/cmake_projects.sh"
source "$CLI_DIR/saved/forms.bash"

SOURCE="$PWD/it's here"
plain_project
project NONE <<'END'
add_hsaco(k SOURCES k.cl OPTIONS -DGIVEN=0x20)
add_hsaco(pasted SOURCES k.cl OPTIONS -DGIVEN=0x20 BUNDLE
  TARGETS "  Name:   amdgcn-amd-amdhsa--gfx906:sramecc+:xnack- " "GFX90A;gfx803")
END
(cd "$SOURCE" && save_all all)
configure
build
expect_constant "$BINARY/k.hsaco" 5eed0123
expect_bundle "$BINARY/pasted.hipfb" gfx906:sramecc+:xnack- gfx90a gfx803

saved_as utf-16le-mark <"$SANDBOX/plain/toolchain.json" >"$SOURCE/toolchain.json"
try_configure
expect_status 1
expect_stderr 'UTF-16'
