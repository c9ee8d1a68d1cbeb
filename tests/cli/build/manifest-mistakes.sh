#!/bin/bash
# Each mistake is named with its line or key, and the JSON Schema agrees with the reader.
source "$(dirname "$0")/../lib.sh"

# Debian's module is installed for Debian's interpreter.
/usr/bin/python3 -c 'import jsonschema' || skip "python3-jsonschema is not installed"
fixture staged.cl manifest-v1.json
samples=0

# sample good|bad JQ-FILTER [PATTERN...]
sample() {
    local file=$1-$((++samples)).json
    jq "$2" manifest-v1.json >"$file"
    if [[ $1 == good ]]; then hsacc_ok build -n "$file"; else hsacc_fails build -n "$file"; fi
    expect_stderr "${@:3}"
}
sample good .
sample good '.["$schema"] = "hsacc.schema.json" | .budget.comment = ["any", 1] | del(.flags)'
sample good '.kernels[1].matrix = {} | .kernels[1].output = "hsaco"'
sample bad '.version = 2' 'format version 2' 'newer hsacc'
sample bad '.version = "1"' 'version: expected a whole number'
sample bad 'del(.version)' "'version' is missing"
sample bad '.target = ["gfx906"]' "did you mean 'targets'"
sample bad '.targets = "gfx906"' 'targets: expected a list'
sample bad '.flags = [1]' 'flags\[0\]: expected a string'
sample bad '.kernels = []' 'kernels: the list is empty'
sample bad '.kernels[0].matrx = {}' 'kernels\[0\]: unknown key' "did you mean 'matrix'"
sample bad 'del(.kernels[1].name)' "kernels\[1\]: the key 'name' is missing"
sample bad '.kernels[0].name = "a/b"' 'kernels\[0\].name'
sample bad '.kernels[0].sources = []' 'sources: the list is empty'
sample bad '.kernels[1].output = "bundel"' "did you mean 'bundle'"
sample bad '.kernels[0].matrix.X = 8' 'matrix.X: expected a list'
sample bad '.kernels[0].matrix.X = [0.5]' 'matrix.X\[0\]' 'in quotes'
sample bad '.kernels[0].matrix.X = ["a\nb"]' 'one line'
sample bad '.kernels[0].matrix.X = [1, 1]' 'each value of a matrix once'
sample bad '.kernels[0].matrix["-DX"] = [1]' 'without -D'
sample bad '.kernels[0].exclude = [{}]' 'exclude\[0\]'
sample bad '.kernels[0].exclude = [{SIZE: []}]' 'exclude\[0\].SIZE: the list is empty'
sample bad '.budget.max_vgpr = 1' "did you mean 'max_vgprs'"
sample bad '.budget.max_spills = false' 'budget.max_spills: expected a whole number'
sample bad '.kernels[0].budget.max_lds = -1' 'kernels\[0\].budget.max_lds: expected a number from 0'
cp "$CLI_DIR/../../kernels/hsacc.json" good-example.json

/usr/bin/python3 - "$CLI_DIR/../../packaging/hsacc.schema.json" good-* bad-* <<'END'
import json, pathlib, sys
from jsonschema import Draft7Validator

schema, *samples = (json.loads(pathlib.Path(name).read_text()) for name in sys.argv[1:])
Draft7Validator.check_schema(schema)
for name, sample in zip(sys.argv[2:], samples):
    assert Draft7Validator(schema).is_valid(sample) == name.startswith("good"), name
END

# What a schema cannot see.
sample bad '.kernels[0].exclude = [{SIZ: 8}]' "did you mean 'SIZE'"
sample bad '.kernels[0].exclude = [{SIZE: 9}]' 'SIZE is never 9'
sample bad '.kernels[0] += {matrix: {X: [1, 2, "1"]}, exclude: [{X: 1}]}' 'matrix.X\[2\]: X is 1 for the second time'
sample bad '.kernels[1].name = "staged"' "kernels\[0\] has the name"
sample bad '.kernels[0].sources = ["stage.cl"]' 'sources\[0\]: there is no file'
printf '{"version": 1,\n"flags": [],\n"flags": []}' >hsacc.json
hsacc_fails build
expect_stderr 'hsacc.json:3:[0-9]+: duplicate .*flags' 'each key once'
printf '{"version": 1,\n"flags": ["-O2",]}' >hsacc.json
hsacc_fails build
expect_stderr 'hsacc.json:2:' 'no comma after a last item'
