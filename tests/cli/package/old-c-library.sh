#!/bin/bash
# No program calls a function that the C library gained after 2.28, which clusters still run.
source "$(dirname "$0")/../lib.sh"

need_plain_build "the sanitizers have calls of their own"
need ldd
# These were inline functions then.
printf '%s\n' stat fstat lstat fstatat stat64 fstat64 lstat64 fstatat64 >old
mapfile -t libraries < <(ldd "$BUILD_DIR/libexec/hsacc/hsacc-driver.so" | awk '$1 ~ /^lib[cm]\.so/ { print $3 }')
readelf --dyn-syms -W "${libraries[@]}" | sed -nE 's/.* ([a-z_0-9]+)@@?GLIBC_2\.([0-9]|1[0-9]|2[0-8])(\..*)?$/\1/p' >>old
readelf --dyn-syms -W "$HSACC" "$BUILD_DIR"/libexec/hsacc/* "$BUILD_DIR/lib/libhsacc.so" |
    sed -nE 's/.* UND ([a-z_0-9]+)@GLIBC_2\.(29|[3-9][0-9])\b.*/\1/p' | sort -u >used
expect_match used '^pthread_create$'
new=$(grep -vxFf old used || true)
[[ -z $new ]] || fail "too new: $new"
