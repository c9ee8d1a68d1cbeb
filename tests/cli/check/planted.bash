# shellcheck shell=bash
# expect_planted CHECK SOURCE TARGET LEVEL KERNEL=PATTERN...: the check reports each kernel, with a source line,
# and nothing once FIXED is defined.
expect_planted() {
    local check=$1 source=$2 row
    local build=("$source" -g -cl-std=CL2.0 "-mcpu=$3" "$4")
    local launch=("--check=$check" --global=256 --local=128 '--arg=out:out.raw:int[257]')
    hsacc_ok "${build[@]}" -o wrong.hsaco
    hsacc_ok "${build[@]}" -DFIXED -o fixed.hsaco
    for row in "${@:5}"; do
        hsacc_fails run wrong.hsaco "--kernel=${row%%=*}" "${launch[@]}"
        expect_stderr "$check: kernel '${row%%=*}': .*${row#*=}" 'by work-item \(' 'instruction: '
        # Unoptimised code calls its atomics in the device library, which has no source lines.
        [[ $4 == -O0 ]] || expect_stderr "source: .*$source:[0-9]+"
        hsacc_ok run fixed.hsaco "--kernel=${row%%=*}" "${launch[@]}"
    done
}
