# shellcheck shell=bash
# lib.sh, and what the cases about containers share: making them with LLVM's tools, and reading them back.
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

TWO_TARGETS=(gfx906 gfx90a:xnack+)

# hip_clang VERSION KERNEL FLAG...: compiles a kernel of that name for TWO_TARGETS.
hip_clang() {
    need "clang-$1" "ld.lld-$1"
    TMPDIR=$SANDBOX "clang-$1" "-B/usr/lib/llvm-$1/bin" -nogpuinc -nogpulib -fPIC -O1 "-DNAME=$2" \
        "${TWO_TARGETS[@]/#/--offload-arch=}" -c "$CLI_DIR/data/headerless.hip" "${@:3}"
}

# code_object TARGET FILE [FLAG...]: a bare code object with the kernel "mark", made by clang 19.
code_object() {
    need clang-19 ld.lld-19
    clang-19 -B/usr/lib/llvm-19/bin -target amdgcn-amd-amdhsa -nogpulib -O1 "-mcpu=$1" -DMARK=7 \
        "$CLI_DIR/data/mark.cl" -o "${@:2}"
}

# raw_bundle ENTRY FILE [ENTRY FILE]... prints a bundle with any entry names, which the bundler would refuse.
raw_bundle() {
    python3 - "$@" <<'PYTHON'
import pathlib, struct, sys
names = [name.encode() for name in sys.argv[1::2]]
contents = [pathlib.Path(path).read_bytes() for path in sys.argv[2::2]]
table = b"__CLANG_OFFLOAD_BUNDLE__" + struct.pack("<Q", len(names))
payloads = b""
for name, content in zip(names, contents):
    table += struct.pack("<QQQ", 4096 + len(payloads), len(content), len(name)) + name
    payloads += content + bytes(-len(content) % 4096)
sys.stdout.buffer.write(table.ljust(4096, b"\0") + payloads)
PYTHON
}

# expect_objects FILE LINE...: inspect lists these objects in this order, each as "TARGET KERNEL...", or as
# "TARGET KIND" when it is no code object.
expect_objects() {
    hsacc_ok inspect --json "$1"
    expect_equal "$(jq -r '.objects[] | [.target] + if .kind == "code object" then [.kernels[].name] else [.kind] end
        | join(" ")' "$STDOUT")" "$(printf '%s\n' "${@:2}")"
}

# expect_two_targets FILE KERNEL...: for each kernel in turn, inspect lists an object for each of TWO_TARGETS.
expect_two_targets() {
    local kernel lines=()
    for kernel in "${@:2}"; do lines+=("${TWO_TARGETS[@]/%/ $kernel}"); done
    expect_objects "$1" "${lines[@]}"
}

# expect_like_bundler VERSION BUNDLE FILE: extract gives of FILE the device entries that this bundler gives of
# BUNDLE, and nothing else.
expect_like_bundler() {
    local bundler=clang-offload-bundler-$1 entry entries
    need "$bundler"
    mapfile -t entries < <("$bundler" -list -type=o "-input=$2" | grep -v '^host-')
    rm -rf "$SANDBOX/pieces"
    hsacc_ok extract --json "$3" -o "$SANDBOX/pieces"
    expect_json ".objects | length == ${#entries[@]}"
    for entry in "${entries[@]}"; do
        "$bundler" -unbundle -type=o "-input=$2" "-targets=$entry" "-output=$SANDBOX/entry"
        expect_same "$SANDBOX/entry" "$(jq -r --arg entry "$entry" '.objects[] | select(.entry == $entry).path' "$STDOUT")"
    done
}

# expect_reads_clang VERSION CODE_OBJECT_VERSION: each form that this clang writes.
expect_reads_clang() {
    local file target
    need "clang-offload-bundler-$1" clang-offload-packager-19
    hip_clang "$1" one --cuda-device-only -o bundle
    hip_clang "$1" one -o host
    unbundle "clang-offload-bundler-$1" bundle gfx906 bare
    expect_objects bare 'gfx906 one'
    expect_json ".objects[0].size == $(wc -c <bare)"
    for file in bundle host; do
        expect_two_targets $file one
        expect_json ".version == 1 and all(.objects[]; .file == \"$file\" and .linked and .code_object_version == $2
            and .entry == \"hipv4-amdgcn-amd-amdhsa--\" + .target and (.compiler | test(\" $1[.]\")))"
    done
    expect_json 'all(.objects[]; .place | contains(".hip_fatbin"))'
    section host .hip_fatbin >fatbin
    expect_like_bundler "$1" bundle bundle
    expect_like_bundler "$1" fatbin host

    hip_clang "$1" one -fgpu-rdc -o rdc
    expect_two_targets rdc bitcode
    expect_like_bundler "$1" rdc rdc

    hip_clang "$1" one -fgpu-rdc --offload-new-driver -o new
    # clang 15 writes these in an order that changes from run to run.
    hsacc_ok inspect --json new
    expect_equal "$(jq -r '.objects[] | .target + " " + .kind' "$STDOUT" | sort)" \
        "$(printf '%s bitcode\n' "${TWO_TARGETS[@]}" | sort)"
    hsacc_quiet extract new -o .
    section new .llvm.offloading >binaries
    for target in "${TWO_TARGETS[@]}"; do
        clang-offload-packager-19 binaries "--image=file=image,arch=$target"
        expect_same image "new.${target/:/_}.bc"
    done
}
