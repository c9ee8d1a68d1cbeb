#!/bin/bash
# A mistake in the file is named by line or key.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/projects.sh"

value_kernel k.cl
expect_refused() {
    printf '%b' "$1" >toolchain.json
    hsacc_fails -mcpu=gfx906 k.cl
    expect_stderr 'toolchain\.json' "${@:2}"
}
expect_refused '{\n"version": 1,\n}' 'json:3:'
expect_refused '{"version": 2, "novel": 1}' 'format version 2' 'newer hsacc'
expect_refused '{}' "'version' is missing"
expect_refused '[]' 'expected an object'
expect_refused '{"version": 1, "flags": [], "flags": []}' duplicate
expect_refused '{"version": 1, "tragets": []}' "did you mean 'targets'"
expect_refused '{"version": 1, "targets": "gfx906"}' 'targets: expected a list'
expect_refused '{"version": 1, "targets": ["gfx906", "native"]}' 'targets\[1\]'
expect_refused '{"version": 1, "code_object_version": 9}' 'code_object_version: expected 2 to 6'
expect_refused '{"version": 1, "flags": ["-mcpu=gfx906"]}' 'under "targets"'
expect_refused '{"version": 1, "flags": ["-o", "x"]}' "flags: unknown flag '-o'"
pin='{"version": 1, "toolchains": [{"name": "x", "components": '
expect_refused "$pin"'{"comgr": {"sha256": "12"}}}]}' 'toolchains\[0\]\.components\.comgr\.sha256'
expect_refused "$pin"'{"hip_headers": {}}}]}' "did you mean 'hip-headers'"

cp toolchain.json before
hsacc_fails toolchain pin
expect_same toolchain.json before
