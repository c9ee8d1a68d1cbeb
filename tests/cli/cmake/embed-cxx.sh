#!/bin/bash
# EMBED in a project that has only C++, with Ninja Multi-Config.
# labels: cmake
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/cmake_projects.sh"

GENERATOR='Ninja Multi-Config' CONFIG=Release expect_embedding CXX cpp
