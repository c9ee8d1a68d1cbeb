#!/bin/bash
# dpkg installs the .deb, over a private copy of the system, and a separate project runs GEMM with it.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/packages.sh"

need dpkg dpkg-shlibdeps file
make_package DEB
succeeds dpkg-deb --field hsacc_*.deb Depends
expect_stdout 'libamd-comgr-dev' 'rocm-device-libs' 'libc6 \(' 'libdw1' 'libnettle'
copy_gemm_project

if ((EUID == 0)); then
    mkdir layers
    without_build_folder bash -ec '
        mount -t tmpfs layers layers
        for folder in usr etc var; do
            mkdir -p layers/$folder/{upper,work}
            mount -t overlay overlay -o "lowerdir=/$folder,upperdir=layers/$folder/upper,workdir=layers/$folder/work" /$folder
        done
        PATH=$PATH:/usr/sbin:/sbin dpkg --no-triggers --install hsacc_*.deb
        bash project/try.sh'
    expect_stdout '^Setting up hsacc' 'libhsacc.so.1 => (/usr)?/lib/'
    expect_match build/CMakeCache.txt '^hsacc_DIR:PATH=/usr/lib/'
else
    echo "not root, so the package is unpacked and its dependencies are checked"
    succeeds dpkg-checkbuilddeps -I -d "$(dpkg-deb --field hsacc_*.deb Depends)" /dev/null
    dpkg-deb --extract hsacc_*.deb root
    without_build_folder bash project/try.sh "-DCMAKE_PREFIX_PATH=$PWD/root/usr"
    expect_stdout "libhsacc.so.1 => $PWD/root/usr/lib"
fi
expect_gemm_ran
