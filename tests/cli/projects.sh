# shellcheck shell=bash
# For the cases about toolchain.json.

# value_kernel FILE: a kernel that stores VALUE, with a test that expects 0x1234abcd.
value_kernel() {
    mkdir -p "$(dirname "$1")"
    cat >"$1" <<'END'
/*!
[config]
kernel_name: k
[test]
arg_out: 0 buffer int[1] 0x1234abcd
!*/
kernel void k(global int *out) { *out = VALUE; }
END
}

# edit_project FILTER: rewrites toolchain.json with jq.
edit_project() {
    jq "$@" toolchain.json >"$SANDBOX/edited"
    cp "$SANDBOX/edited" toolchain.json
}

# spoil COMPONENT: the first pin asks for another build of it.
spoil() { edit_project ".toolchains[0].components[\"$1\"].sha256 = \"$(printf 'a%.0s' {1..64})\""; }
