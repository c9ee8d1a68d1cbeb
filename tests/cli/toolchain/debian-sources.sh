#!/bin/bash
# rocm-7.0's packages come from --from, else --mirror, else its variable, else apt's mirror. Each mirror here is
# an empty folder, so the error tells which was asked. unit/install/debian has the server and the bad packages.
source "$(dirname "$0")/../lib.sh"

[[ $(uname -m) == x86_64 ]] || skip "rocm-7.0 is for x86-64"
mkdir bin folder
cat >bin/apt-get <<'END'
#!/bin/sh
echo 'W: a warning'
case "$*" in
*--no-release-info*) printf 'mirror=%s\n' $UNLABELLED ;;
*) printf 'mirror=%s\n' $LABELLED ;;
esac
END
chmod +x bin/apt-get
export PATH=$PWD/bin:$PATH LABELLED="cdrom:disc file://$PWD/labelled/" UNLABELLED="file://$PWD/other/ file://$PWD/debian/"

expect_asked() {
    hsacc_fails toolchain install rocm-7.0 "${@:2}"
    expect_stderr "$1"
    expect_equal "$(ls -A "$HSACC_DATA_DIR/toolchains")" rocm-7.0.lock
}

expect_asked '/labelled/ has no pool/main/.*\.deb'
expect_stderr 'snapshot archive .* 2026-10-30' '/archive/debian/20261030T[0-9]{6}Z'
LABELLED='' expect_asked 'cwd/debian/ has no'
printf '# mirrors\nfile://%s/listed\tpriority:1\n' "$PWD" >list
LABELLED=mirror+file:$PWD/list/ expect_asked 'listed/ has no'
LABELLED='' UNLABELLED='' expect_asked 'no Debian mirror is known'
export HSACC_DEBIAN_MIRROR=file://$PWD/variable
expect_asked '/variable has no'
expect_asked '/flag has no' "--mirror=file://$PWD/flag"
expect_asked "cannot read 'folder/.*\.deb'" "--mirror=file://$PWD/flag" --from folder
echo 'not a package' >"$(grep -oE "folder/[^']*" "$STDERR")"
expect_asked 'is cut short' --from=folder

HSACC_DATA_DIR=$PWD/a:b hsacc_fails toolchain install rocm-7.0
expect_stderr "has a ':'"
hsacc_misuse toolchain install rocm-7.0 --mirror=folder
expect_stderr '--from takes a folder'
hsacc_misuse toolchain install rocm-6.3 --from=folder
hsacc_misuse toolchain export rocm-6.3 folder
hsacc_misuse toolchain export rocm-7.0
expect_stderr 'needs a folder'

# Loading these takes longer than a cached compile.
for program in "$HSACC" "$BUILD_DIR/libexec/hsacc/hsacc-worker"; do
    run readelf -d "$program"
    expect_stdout 'libc\.so'
    expect_no_match "$STDOUT" libcurl libarchive
done
