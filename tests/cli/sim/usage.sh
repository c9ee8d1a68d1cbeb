#!/bin/bash
# A wrong request is refused, with its cause, before the program starts.
source "$(dirname "$0")/../lib.sh"

refused() {
    hsacc_refuses sim "${@:2}"
    expect_stderr "$1"
    expect_absent started
}
refused 'no target' -- touch started
refused 'no program' -mcpu=gfx906
refused "put '--' before the program" -mcpu=gfx906 touch started
refused 'gfx9999' -mcpu=gfx9999 -- touch started
refused 'is a family' -mcpu=gfx9-generic -- touch started
refused 'xnack\+ and with xnack-' -mcpu=gfx906:xnack+,gfx90a:xnack- -- touch started
refused 'too many' "-mcpu=$(printf 'gfx906,%.0s' {1..16})gfx906" -- touch started
refused 'timeout' -mcpu=gfx906 --timeout=soon -- touch started
refused 'no-such-program' -mcpu=gfx906 -- ./no-such-program

hsacc_ok sim --help
expect_stdout 'PROGRAM'
