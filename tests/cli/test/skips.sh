#!/bin/bash
# Each skip has a reason, and a run of nothing but skips fails.
source "$(dirname "$0")/../lib.sh"

fixture add_one.cl
# with NAME LINE adds a line to the [config] section of a copy.
with() { sed "s/^\[config\]/&\n$2/" add_one.cl >"$1.cl"; }
with extension 'require_device_extensions: cl_khr_fp64 cl_intel_subgroups'
with platform 'platform_regex: NVIDIA'
with device 'device_regex: gfx8.*'
with matching 'device_regex: gfx9.*\nplatform_regex: ^AMD Accelerated\nrequire_device_extensions: cl_khr_fp16'
hsacc_ok test -mcpu=gfx906 .
expect_stdout '^SKIP .*extension.cl.*lacks the extension cl_intel_subgroups' "platform_regex 'NVIDIA' does not match" \
    "device_regex 'gfx8.\*' does not match 'gfx906'" '^4 passed, 0 failed, 6 skipped$'

hsacc_fails test -mcpu=gfx802 add_one.cl
expect_stderr 'no test ran'
expect_stdout '^SKIP .*simulator.*gfx802' '^0 passed, 0 failed, 2 skipped$'
