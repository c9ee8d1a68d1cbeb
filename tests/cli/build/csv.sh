#!/bin/bash
# index.csv reads back in another CSV reader, and holds no formula.
source "$(dirname "$0")/../lib.sh"

need python3
fixture staged.cl
cat >hsacc.json <<'END'
{"version": 1, "targets": ["gfx803", "gfx906"], "kernels": [
  {"name": "a", "sources": ["staged.cl"], "targets": ["gfx906"], "matrix": {"SIZE": [8], "X": [-1, "=1+2", " @a", "f(\"a\", b)"]}},
  {"name": "b", "sources": ["staged.cl"], "output": "bundle", "matrix": {"lds": [7], "SIZE": [16]}}]}
END
column() {
    python3 -c 'import csv, sys; print("|".join(row[sys.argv[1]] for row in csv.DictReader(sys.stdin, strict=True)))' \
        "$1" <out/index.csv
}

hsacc_ok build --csv
expect_equal "$(column X)" "-1|'=1+2|' @a|f(\"a\", b)||"
expect_equal "$(column SIZE)" '8|8|8|8|16|16'
expect_equal "$(column lds)" '32|32|32|32|64|64'
expect_equal "$(column 'parameter lds')" '||||7|7'
expect_equal "$(column target)" 'gfx906|gfx906|gfx906|gfx906|gfx803|gfx906'
expect_equal "$(column sha256 | cut -d '|' -f 6)" "$(sha256sum out/b.*.hipfb | cut -d ' ' -f 1)"

sed -i 's/\[7\]/[9]/' hsacc.json
hsacc_ok build
expect_equal "$(column 'parameter lds')" '||||9|9'
