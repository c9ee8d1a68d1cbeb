# shellcheck shell=bash
# Each command that writes a file, writing into the folder "place".
fixture add_one.cl
hsacc_quiet -mcpu=gfx906 add_one.cl
echo '{"version": 1, "targets": ["gfx906"], "kernels": [{"name": "k", "sources": ["add_one.cl"]}]}' >hsacc.json
head -c 4 /dev/zero >zero
mkdir place

# These write just the one file whose name replaces OUT.
FILE_WRITERS=(
    '-mcpu=gfx906 add_one.cl -o OUT'
    '-mcpu=gfx906 add_one.cl -M -MF OUT'
    'bundle add_one.hsaco -o OUT'
    'test -mcpu=gfx906 add_one.cl --junit=OUT'
    'run add_one.hsaco --kernel add_one --global 1 --arg inout:zero:OUT --arg in:zero'
)
FOLDER_WRITERS=('extract add_one.hsaco -o place/' 'build -o place' 'toolchain pin place')

# expect_writers_fail SETUP REASON: once SETUP has run with private mounts, each writer fails for that reason, and
# leaves "place" with only its earlier file.
expect_writers_fail() {
    local command words
    need unshare mount
    unshare -rm mount -t tmpfs probe place 2>/dev/null || skip "no private mount can be made here"
    for command in "${FILE_WRITERS[@]//OUT/place/old}" "${FOLDER_WRITERS[@]}"; do
        read -ra words <<<"$command"
        run unshare -rm bash -c "$1"' && "$@"; status=$?; grep -r "" place >left; exit $status' - "$HSACC" "${words[@]}"
        expect_status 1
        expect_stderr "error: .*place.*$2"
        expect_equal "$(cat left)" place/old:earlier
    done
}
