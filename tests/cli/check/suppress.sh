#!/bin/bash
# A suppression file silences findings by check, kernel and line.
source "$(dirname "$0")/../lib.sh"

cat >k.cl <<'END'
kernel void collide(global int *out) {
    out[0] = get_local_id(0);
    out[9] = get_local_id(0);
}
END
check() {
    echo "{\"version\": 1, \"suppress\": [$2]}" >known.json
    run "$HSACC" run k.cl --check=all --suppress=known.json --global=2 --local=2 '--arg=out:out.raw:int[10]'
    expect_count "$STDERR" "$1" 'error: race:'
    expect_status $(($1 > 0))
}
check 2 '{"check": "uninit"}, {"check": "race", "kernel": "other"}, {"check": "race", "file": "other.cl", "line": 2}'
check 1 '{"check": "race", "kernel": "collide", "file": "k.cl", "line": 2}'
expect_stderr 'k.cl:3'
check 0 '{"check": "race", "kernel": "coll*"}'

echo '{"version": 1, "suppress": [{"check": "race", "kernal": "collide"}]}' >known.json
hsacc_refuses run k.cl --check=all --suppress=known.json --global=2 '--arg=out:out.raw:int[10]'
expect_stderr 'known.json.*kernal'

# A stored file of version 1, as Windows saves it.
{ printf '\xef\xbb\xbf' && sed 's/$/\r/' "$CLI_DIR/data/suppress-v1.json"; } >known.json
hsacc_ok run k.cl --check=all --suppress=known.json --global=2 '--arg=out:out.raw:int[10]'
