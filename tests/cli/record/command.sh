#!/bin/bash
# The command that inspect prints gives the same bytes.
# labels: compile
source "$(dirname "$0")/../lib.sh"

expect_rebuilt() {
    hsacc_ok inspect --json "$1"
    local command
    command=$(jq -r '.objects[0].rebuild' "$STDOUT")
    hsacc_ok inspect "$1"
    expect_stdout '^  toolchain comgr '
    grep -qF -e "$command" "$STDOUT" || fail "the text lacks $command"
    PATH=$(dirname "$HSACC"):$PATH bash -c "$command"
    expect_same "$1" "rebuilt.${1##*.}"
}

mkdir 'my src'
cat >'my src/k.txt' <<'EOF'
constant char text[] = TEXT __FILE__ __DATE__;
kernel void k(global char *out, int i) { *out = text[i]; }
EOF
flags=(-g "-DTEXT=\"it's \$HOME\"" -x cl 'my src/k.txt')
SOURCE_DATE_EPOCH=1000000000 hsacc_quiet -mcpu=gfx906 --root=. "${flags[@]}" -o k.hsaco
expect_rebuilt k.hsaco

echo '{"version": 1, "flags": ["-DFROM_PROJECT", "-O2"]}' >toolchain.json
hsacc_quiet -mcpu=gfx906,gfx1030 --offload-compress "${flags[@]}" -o k.hipfb
expect_rebuilt k.hipfb
