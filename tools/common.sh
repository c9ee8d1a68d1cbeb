# What all of dev's verbs share.

say() {
    echo "dev: $*" >&2
}

die() {
    say "error: $*"
    exit 1
}

die_of_usage() {
    say "error: $*"
    exit 2
}

show_and_run() {
    echo "\$ $*"
    "$@"
}

as_root() {
    if ((EUID == 0)); then
        "$@"
    else
        command -v sudo >/dev/null || die "'$*' needs root, and there is no sudo; run it as root and try again"
        sudo "$@"
    fi
}
