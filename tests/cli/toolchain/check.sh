#!/bin/bash
# The check compiles a probe in each language, and leaves nothing behind.
# labels: compile
source "$(dirname "$0")/../lib.sh"

hsacc_ok toolchain check
expect_stdout OpenCL HIP 'SPIR-V +ok'
has_hip_headers || expect_stdout hiprtc
hsacc_ok toolchain check --json
expect_json '.version == 1'
touch only
expect_files only
