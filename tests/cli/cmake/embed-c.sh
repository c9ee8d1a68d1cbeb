#!/bin/bash
# EMBED in a C project, with Makefiles.
# labels: cmake
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/cmake_projects.sh"

GENERATOR='Unix Makefiles' expect_embedding C c
