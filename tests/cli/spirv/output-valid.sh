#!/bin/bash
# hsacc's modules pass spirv-val, and keep the names and types of kernel arguments.
# labels: compile
source "$(dirname "$0")/../lib.sh"

need spirv-val spirv-dis
fixture caller.cl helper.cl math.cl
cat >tangled.cl <<'END'
typedef float weight;
inline int twice(int x) { return 2 * x; }
kernel void tangled(global weight *weights, long choice) {
    goto first;
second: // stands before the block that dominates it
    weights[1] = twice(choice);
    return;
first:
    switch (choice) {
    case 1L << 40: weights[0] = 1; break;
    case 7: goto second;
    default: weights[2] = 3;
    }
}
END
for inputs in tangled.cl '-O0 math.cl' '-g tangled.cl' 'caller.cl helper.cl' '-cl-std=CL3.0 math.cl'; do
    read -ra arguments <<<"$inputs"
    hsacc_quiet -mcpu=spirv64 "${arguments[@]}" -o module.spv
    spirv-val module.spv
    hsacc_quiet -mcpu=gfx906 module.spv
    expect_hsaco module.hsaco gfx906
done
hsacc_quiet -mcpu=spirv64 tangled.cl
spirv-dis tangled.spv >listing
expect_match listing 'OpName .* "weights"' 'OpName .* "choice"' 'kernel_arg_type.tangled.weight\*,long'
