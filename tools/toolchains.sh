# The two toolchains that Debian 12 does not have. Each is made once, and all checkouts share it.
# A FOLDER.done file marks a finished one; a folder without it is made anew.

TOOLCHAINS=${XDG_CACHE_HOME:-$HOME/.cache}/hsacc-dev
CONDA_FOLDER=$TOOLCHAINS/conda
FORKY_FOLDER=$TOOLCHAINS/forky

make_conda() {
    local marker=$CONDA_FOLDER.done installer
    [[ ! -d $CONDA_FOLDER || ! -f $marker || $(<"$marker") != "${CONDA_PACKAGES[*]}" ]] || return 0
    installer=$(type -P micromamba || type -P mamba || type -P conda) ||
        die "comgr 2.8 comes from conda-forge; put micromamba, mamba or conda on PATH"
    say "installing ${CONDA_PACKAGES[*]} into $CONDA_FOLDER"
    mkdir -p "$TOOLCHAINS"
    rm -rf "$marker" "$CONDA_FOLDER"
    "$installer" create --yes --quiet --prefix "$CONDA_FOLDER" --override-channels --channel conda-forge \
        "${CONDA_PACKAGES[@]}"
    echo "${CONDA_PACKAGES[*]}" >"$marker"
}

run_on_conda() {
    HSACC_TOOLCHAIN=$CONDA_FOLDER "$@"
}

debian_mirror() {
    # shellcheck disable=SC2016 # apt expands the field
    apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' 'Identifier: Packages' | sed -n 1p
}

bootstrap_forky() {
    install_packages debootstrap debian-archive-keyring
    update_package_lists
    local mirror
    mirror=$(debian_mirror)
    [[ -n $mirror ]] || die "apt has no Debian mirror among its sources"
    say "making a Debian forky folder in $FORKY_FOLDER"
    mkdir -p "$TOOLCHAINS"
    as_root rm -rf --one-file-system "$FORKY_FOLDER.done" "$FORKY_FOLDER"
    # Debian 12's debootstrap has no script for forky.
    as_root unshare --mount debootstrap --variant=minbase forky "$FORKY_FOLDER" "$mirror" sid >/dev/null ||
        die "debootstrap failed; its log is $FORKY_FOLDER/debootstrap/debootstrap.log"
    touch "$FORKY_FOLDER.done"
}

make_forky() {
    [[ -d $FORKY_FOLDER && -f $FORKY_FOLDER.done ]] || bootstrap_forky
    local missing enter=(as_root bash tools/enter-root.sh "$FORKY_FOLDER" 0:0)
    mapfile -t missing < <(missing_packages "$FORKY_FOLDER" "${FORKY_PACKAGES[@]}")
    ((${#missing[@]} > 0)) || return 0
    say "installing ${missing[*]} into $FORKY_FOLDER"
    "${enter[@]}" "${APT_GET[@]}" update
    "${enter[@]}" "${APT_GET[@]}" install -y --no-install-recommends "${missing[@]}" >/dev/null
    "${enter[@]}" "${APT_GET[@]}" clean
}

# Forky's comgr needs forky's C library, so the binaries built here run inside the folder.
run_on_forky() {
    as_root bash tools/enter-root.sh "$FORKY_FOLDER" "$(id -u):$(id -g)" env HSACC_TOOLCHAIN=/usr "$@"
}
