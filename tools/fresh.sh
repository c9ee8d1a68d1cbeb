# The README's two commands, as an ordinary user of a new Debian 12 that has only git, sudo and a clone.

FRESH_FOLDER=$TOOLCHAINS/fresh
FRESH_PACKAGES=git,sudo

# apt's own proxy settings come last, so they win over the environment's, as they do here.
host_proxy_settings() {
    [[ -z ${http_proxy-} ]] || echo "Acquire::http::Proxy \"$http_proxy\";"
    [[ -z ${https_proxy-} ]] || echo "Acquire::https::Proxy \"$https_proxy\";"
    apt-config dump | grep -iE '^Acquire::https?::Proxy(::[^ ]+)? "[^"]' || true
}

# Entered from a folder that holds only the git bundle, so that this checkout is out of sight.
in_fresh() {
    as_root env --chdir="$FRESH_FOLDER.bundle" bash "$PWD/tools/enter-root.sh" "$FRESH_FOLDER" 0:0 "$@"
}

# shellcheck disable=SC2016 # the user's shell expands it
as_fresh_user() {
    in_fresh runuser --login newcomer --command 'cd hsacc && exec "$@"' -- bash "$@"
}

# Like any bare debootstrap, it has bookworm as its one source: no bookworm-security, and so no LLVM 22.
make_fresh() {
    bootstrap_debian "$FRESH_FOLDER" bookworm "$FRESH_PACKAGES"
    host_proxy_settings | as_root tee "$FRESH_FOLDER/etc/apt/apt.conf.d/90proxy" >/dev/null
    echo force-unsafe-io | as_root tee "$FRESH_FOLDER/etc/dpkg/dpkg.cfg.d/throwaway" >/dev/null
    echo 'newcomer ALL=(ALL) NOPASSWD: ALL' | as_root tee "$FRESH_FOLDER/etc/sudoers.d/newcomer" >/dev/null
    echo "127.0.0.1 localhost $HOSTNAME" | as_root tee "$FRESH_FOLDER/etc/hosts" >/dev/null
    in_fresh useradd --create-home --shell /bin/bash newcomer
    in_fresh runuser --login newcomer --command 'git init --quiet --initial-branch=main hsacc'
    echo "$FRESH_PACKAGES" >"$FRESH_FOLDER.done"
}

check_out_in_fresh() {
    git diff --quiet HEAD || say "changes that are not committed are left out"
    git bundle create --quiet "$FRESH_FOLDER.bundle/hsacc" HEAD
    in_fresh install --mode=644 hsacc /srv/hsacc.bundle
    as_fresh_user git fetch --quiet /srv/hsacc.bundle HEAD
    as_fresh_user git reset --quiet --hard FETCH_HEAD
}

# try_fresh [--reuse] [CTEST_OPTION...]
try_fresh() {
    mkdir -p "$FRESH_FOLDER.bundle"
    if [[ ${1-} == --reuse ]]; then
        shift
        is_made "$FRESH_FOLDER" "$FRESH_PACKAGES" || make_fresh
    else
        make_fresh
    fi
    check_out_in_fresh
    as_fresh_user ./dev demo
    as_fresh_user ./dev test "$@"
    say "both commands passed; $FRESH_FOLDER stays for './dev fresh --reuse'"
}
