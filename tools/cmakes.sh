# The oldest and the newest CMake that add_hsaco() supports, from conda-forge. All checkouts share them.

make_cmake() {
    local version folder
    for version in "${CMAKE_VERSIONS[@]}"; do
        folder=$TOOLCHAINS/cmake-$version
        ! is_made "$folder" "cmake=$version" || continue
        command -v micromamba >/dev/null || die "other versions of CMake need micromamba on PATH"
        say "installing CMake $version into $folder"
        rm -rf "$folder"
        micromamba create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge "cmake=$version"
        echo "cmake=$version" >"$folder.done"
    done
}

# Runs the command with each version, side by side. Only cmake and ctest go on PATH.
run_on_cmake() {
    local version folder job jobs=() result=0
    for version in "${CMAKE_VERSIONS[@]}"; do
        folder=$TOOLCHAINS/cmake-$version
        mkdir -p "$folder/path"
        ln -sf ../bin/cmake ../bin/ctest "$folder/path"
        (PATH=$folder/path:$PATH "$@" | sed "s/^/CMake $version: /") &
        jobs+=($!)
    done
    for job in "${jobs[@]}"; do wait "$job" || result=1; done
    return $result
}
