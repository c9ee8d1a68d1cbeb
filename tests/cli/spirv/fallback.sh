#!/bin/bash
# A device with no code of its own gets the SPIR-V entry, and run and test say so.
# labels: compile
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/modules.sh"

mixed_bundle k.hipfb
hsacc_ok run k.hipfb "${ONE_ITEM[@]}" --json
expect_json '.used_spirv == false'
expect_stored 906
hsacc_ok run k.hipfb "${ONE_ITEM[@]}" -mcpu=gfx90a
expect_stderr 'gfx90a.*compiled from SPIR-V'
expect_stored 42

hsacc_quiet bundle portable.spv --offload-compress -o only.hipfb
describe_test only.hipfb 42 >only.program_test
hsacc_ok test only.program_test -mcpu=gfx906
expect_stdout 'compiled from SPIR-V when loaded: 1 of 1' '^1 passed'
hsacc_ok test only.program_test --json -mcpu=gfx90a
expect_json '.programs[0] | .used_spirv and .target == "gfx90a"'

assemble_unlinkable broken.spv
hsacc_quiet bundle broken.spv -o broken.hipfb
hsacc_fails run broken.hipfb "${ONE_ITEM[@]}" -mcpu=gfx90a
expect_stderr 'cannot compile its SPIR-V for gfx90a' absent_function

# With no target of its own, the file is tested for the default one.
hsacc_ok test . --device=sim
expect_stdout 'gfx906' '^1 passed'
