# shellcheck shell=bash
# lib.sh, and refusal under a cap. docs/limits.md lists what these cases show.
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

need python3 timeout truncate
need_plain_build "a sanitizer needs more memory than the cap allows"

# expect_refused PATTERN ARGUMENT...: hsacc gives this error within 128 MiB of heap and 2 seconds of CPU time.
expect_refused() {
    run timeout 60 bash -c 'ulimit -d 131072 -t 2 && exec "$@"' - "$HSACC" "${@:2}"
    expect_status 1 2
    # hsacc test reports a file that it cannot read as a failed case.
    if [[ $2 == test ]]; then expect_stdout '^FAIL .* read' "$1"; else expect_stderr "error: .*$1"; fi
}

# write_bytes FILE EXPRESSION: the value of a Python expression, which may use struct's pack.
write_bytes() {
    python3 -c "import sys; from struct import pack; sys.stdout.buffer.write($2)" >"$1"
}
