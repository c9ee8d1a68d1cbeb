#!/bin/bash
# Clang 15's code objects, bundles, host objects, -fgpu-rdc objects and offload binaries.
source "$(dirname "$0")/../containers.sh"

expect_reads_clang 15 4
