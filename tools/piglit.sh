# piglit's OpenCL programs are test data. Installing the package would bring in X11 and Mesa.

# Fills build/piglit/{tests,generated_tests}/cl. The folder appears whole or not at all.
unpack_piglit() {
    [[ ! -d build/piglit ]] || return 0
    say "unpacking piglit's OpenCL programs into build/piglit"
    update_package_lists
    mkdir -p build
    (
        staging=$(mktemp -d "$PWD/build/piglit.XXXXXX")
        trap 'rm -rf "$staging"' EXIT
        cd "$staging" || exit
        "${APT_GET[@]}" download piglit
        dpkg-deb --fsys-tarfile piglit_*.deb |
            tar -x --no-same-owner --wildcards '*/piglit/tests/cl/*' '*/piglit/generated_tests/cl/*'
        mv -T usr/lib/*/piglit ../piglit
    )
}
