#!/bin/bash
# A separate project runs GEMM with the tarball, after it was unpacked, used and moved.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/packages.sh"

make_package TGZ
tar xf hsacc-*.tar.gz
succeeds hsacc-*/bin/hsacc -mcpu=gfx906 "$CHECKOUT/examples/saxpy.cl"
mv hsacc-*/ 'moved here'

# The LGPL libraries are not copied into the program.
succeeds readelf -d 'moved here/bin/hsacc'
expect_stdout 'NEEDED.*libdw' 'NEEDED.*libelf' 'NEEDED.*libnettle'

copy_gemm_project
without_build_folder bash project/try.sh "-DCMAKE_PREFIX_PATH=$PWD/moved here"
expect_gemm_ran
expect_stdout "libhsacc.so.1 => $PWD/moved here/lib"
