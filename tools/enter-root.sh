#!/usr/bin/env bash
# enter-root.sh ROOT UID:GID COMMAND...
# Runs a command inside a debootstrap folder, with the current folder visible at its usual path.
set -euo pipefail

# In a mount namespace of its own, no mount outlives the command.
[[ $1 == --unshared ]] || exec unshare --mount bash "$0" --unshared "$@"
root=$(realpath "$2") user=$3 here=$(pwd -P)

mount -t proc proc "$root/proc"
mount -t sysfs -o ro sysfs "$root/sys" # ROCr and PoCL read the processors from it
mount --rbind /dev "$root/dev"
mount -t tmpfs tmpfs "$root/tmp"
mkdir -p "$root$here"
mount --bind "$here" "$root$here"
exec chroot --userspec="$user" "$root" env --chdir="$here" --unset=TMPDIR --unset=XDG_CACHE_HOME \
    HOME=/tmp LC_ALL=C.UTF-8 PATH=/usr/sbin:/usr/bin "${@:4}"
