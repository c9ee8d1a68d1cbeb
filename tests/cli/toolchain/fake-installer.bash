# shellcheck shell=bash
# Sourced after lib.sh: puts fake-installer first on PATH, and gives hsacc an empty data folder.
export HSACC_DATA_DIR=$PWD/data FAKE_LOG=$PWD/log FAKE_TABLE=$PWD/table FAKE_FILES=$PWD/files PATH=$PWD/bin:$PATH
PREFIX=$HSACC_DATA_DIR/toolchains/rocm-6.3
mkdir bin files files/lib
ln -s "$CLI_DIR/toolchain/fake-installer" bin/micromamba
ln -s "$(HSACC_TOOLCHAIN=system toolchain_field library)" files/lib/libamd_comgr.so.2
tr -d ' \n' <"$CLI_DIR/../../driver/toolchain/release.c" | grep -oE '\{("[^"]+",){3}"[0-9a-f]{64}"\}' |
    tr -d '{}"' | sed 's/,/=/; s/,/=/; s/,/ /' >table

expect_not_installed() {
    hsacc_fails targets --toolchain=rocm-6.3
    expect_stderr "'hsacc toolchain install rocm-6.3' adds it"
}

# Starts an installation, and returns when its files are written. A line on descriptor 3 lets it end. Sets $pid.
start_held_install() {
    [[ -p gate ]] || mkfifo gate
    set -m
    FAKE_GATE=$PWD/gate "$HSACC" toolchain install rocm-6.3 &
    pid=$!
    set +m
    # shellcheck disable=SC2034 # lib.sh ends the group
    started_group=$pid
    exec 3>gate
    [[ -e $PREFIX/lib/libamd_comgr.so.2 ]] || fail "the installer wrote nothing"
}

# Starts a second installation, and returns once it waits for the first. Sets $second.
start_waiting_install() {
    mkfifo messages
    "$HSACC" toolchain install rocm-6.3 2>messages 3>&- &
    # shellcheck disable=SC2034 # for the caller
    second=$!
    expect_equal "$(head -n 1 messages)" 'hsacc: note: waiting for another installation of rocm-6.3'
}
