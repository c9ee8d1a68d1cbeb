#!/bin/bash
# With Ninja Multi-Config, an edit rebuilds what it touches and nothing else.
# labels: cmake
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/cmake_projects.sh"

GENERATOR='Ninja Multi-Config' CONFIG=Release expect_exact_rebuilds
