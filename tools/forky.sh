# A Debian whose hipcc has the LLVM of rocm-7.0, as a peer for `./dev bench heavy`.

FORKY_FOLDER=$TOOLCHAINS/forky
FORKY_PACKAGES=hipcc,librocprim-dev,python3

make_forky() {
    is_made "$FORKY_FOLDER" "$FORKY_PACKAGES" && return
    bootstrap_debian "$FORKY_FOLDER" forky "$FORKY_PACKAGES" sid
    echo "$FORKY_PACKAGES" >"$FORKY_FOLDER.done"
}

in_forky() {
    as_root bash tools/enter-root.sh "$FORKY_FOLDER" "$(id -u):$(id -g)" "$@"
}
