#!/bin/bash
# Under WSL there is /dev/dxg and no /dev/kfd, and ROCr has the last word.
source "$(dirname "$0")/../lib.sh"

need unshare mount
need_plain_build "ROCr leaks when it cannot start"
mkdir dev && touch dev/{dxg,null}
# The mounts are private to the command.
on_wsl() { unshare -rm sh -c 'mount --bind /dev/null dev/null && mount --rbind dev /dev && exec "$@"' sh "$@"; }
on_wsl true 2>/dev/null || skip "no private mount can be made over /dev here"
run on_wsl "$HSACC" devices
expect_stdout 'cannot start ROCr' 'build for WSL' '^ROCr: '
run on_wsl env HSACC_KFD_TOPOLOGY=/none "$HSACC" -mcpu=native k.cl
expect_stderr 'WSL has no such list'
