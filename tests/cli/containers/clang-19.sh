#!/bin/bash
# Clang 19's code objects, bundles, host objects, -fgpu-rdc objects and offload binaries.
source "$(dirname "$0")/../containers.sh"

expect_reads_clang 19 5
