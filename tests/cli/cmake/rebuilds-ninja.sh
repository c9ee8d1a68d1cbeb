#!/bin/bash
# With Ninja, an edit rebuilds what it touches and nothing else.
# labels: cmake
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/cmake_projects.sh"

expect_exact_rebuilds
