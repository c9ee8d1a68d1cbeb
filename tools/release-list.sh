# The package list of a toolchain that hsacc installs from Debian, as driver/toolchain/release.c includes it.

# Headers, taken alone: they depend on run times and tools that a compile never opens.
RELEASE_HEADERS=(
    libamdhip64-dev libhsa-runtime-dev librocprim-dev libhipcub-dev librocthrust-dev
    'libstdc++-@GCC@-dev' 'libgcc-@GCC@-dev' libc6-dev linux-libc-dev
)

# Gives apt a state of its own in FOLDER, with SUITE as its only source and nothing installed.
use_private_apt() {
    local folder=$1 suite=$2 mirror=${HSACC_DEBIAN_MIRROR:-$(debian_mirror)}
    [[ -n $mirror ]] || die "apt has no Debian mirror among its sources; set HSACC_DEBIAN_MIRROR"
    mkdir -p "$folder/lists/partial" "$folder/empty"
    touch "$folder/status"
    echo "deb [arch=amd64 check-valid-until=no] $mirror $suite main" >"$folder/sources.list"
    cat >"$folder/apt.conf" <<END
Dir::State "$folder"; Dir::State::status "$folder/status"; Dir::Cache "$folder";
Dir::Etc::SourceList "$folder/sources.list"; Dir::Etc::SourceParts "$folder/empty";
APT::Architecture "amd64"; APT::Architectures { "amd64"; }; APT::Install-Recommends "false";
APT::Sandbox::User "$(id -un)";
END
    export APT_CONFIG=$folder/apt.conf
    apt-get -qq update --error-on=any >&2 || die "apt cannot read Debian $suite"
}

# with_dependencies PACKAGE... prints the name of each package that installing these would bring.
with_dependencies() {
    apt-get --simulate install "$@" | awk '$1 == "Inst" { print $2 }'
}

print_release_list() (
    local suite=${1-} folder hipcc llvm gcc date packages
    [[ -n $suite ]] || die_of_usage "release-list takes a Debian suite, such as forky"
    install_packages debian-archive-keyring >&2
    update_package_lists >&2
    folder=$(mktemp -d)
    trap 'rm -rf "$folder"' EXIT
    use_private_apt "$folder" "$suite"

    # The versions are those that the suite's own hipcc compiles with.
    hipcc=$(with_dependencies hipcc)
    llvm=$(sed -nE 's/^clang-([0-9]+)$/\1/p' <<<"$hipcc")
    gcc=$(sed -nE 's/^libstdc\+\+-([0-9]+)-dev$/\1/p' <<<"$hipcc")
    [[ $llvm =~ ^[0-9]+$ && $gcc =~ ^[0-9]+$ ]] || die "cannot tell which clang and libstdc++ $suite's hipcc uses"
    # What runs is taken with all that it depends on.
    mapfile -t packages < <(with_dependencies "$(grep -xE 'libamd-comgr[0-9]+' <<<"$hipcc")" "llvm-spirv-$llvm")
    ((${#packages[@]} > 0)) || die "$suite has no comgr with a SPIR-V translator"
    date=$(sed -n 's/^Date: //p' "$folder"/lists/*InRelease)

    echo "// Debian $suite's packages, as './dev release-list $suite' printed them."
    echo "#define ${suite^^}_SNAPSHOT \"$(date -u -d "$date" +%Y%m%dT%H%M%SZ)\""
    apt-cache show --no-all-versions "${packages[@]}" "${RELEASE_HEADERS[@]/@GCC@/$gcc}" | awk '
        { field[$1] = $2 }
        /^$/ { printf "{\"%s\", %s, \"%s\"},\n", field["Filename:"], field["Size:"], field["SHA256:"] }' | LC_ALL=C sort -u
)
