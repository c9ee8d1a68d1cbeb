#!/bin/bash
# What a finding says in each format, which files are read, and the exit status.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture faulty.s add_one.cl
line_of() { grep -n -m 1 -e "$1" faulty.s | cut -d : -f 1; }
product=$(line_of v_mfma) reader=$(line_of v_accvgpr_read)
mkdir 'a "b"'
cp faulty.s 'a "b"/k#1.s'

hsacc_fails lint -mcpu=gfx90a faulty.s
expect_stdout "^faulty.s:$reader: matrix-wait: a0 is read .* 0 of the 11 wait states .*\[gfx90a\]\$" \
    "^  first at first\+0x[0-9a-f]+ \(faulty.s:$product\): v_mfma_f32_16x16x4f32 a\[0:3\]" \
    "^  then at first\+0x[0-9a-f]+ \(faulty.s:$reader\): v_accvgpr_read_b32 v2, a0" \
    "^  put 's_nop 7' and 's_nop 2' before" "^  put 's_waitcnt vmcnt\(0\)' before" \
    '^  set .amdhsa_accum_offset to 44 and .amdhsa_next_free_vgpr to 48'
expect_stderr '^hsacc: error: [0-9]+ findings$'

hsacc_fails lint -mcpu=gfx90a --json 'a "b"/k#1.s'
expect_json '.version == 1 and .functions == 2 and ([.findings[].rule] | unique) == ["lds-limit", "load-wait",
    "matrix-wait", "scalar-write-wait", "scratch-limit", "store-data-wait", "vgpr-limit"]'
expect_json "[.findings[] | select(.instruction.line == $reader)][0] | .kernel == \"first\" and .earlier.line == $product and
    .instruction.offset == .earlier.offset + 8 and .earlier.file == \"a \\\"b\\\"/k#1.s\" and .file == .earlier.file"
expect_json '[.findings[] | select(.instruction.function == "helper") | [.rule, .kernel]] | sort ==
    [["load-wait", null], ["vgpr-limit", "first"]]'

hsacc_fails lint -mcpu=gfx90a --sarif 'a "b"/k#1.s'
expect_json '.version == "2.1.0" and (.runs[0] | .invocations[0].executionSuccessful and
    [.tool.driver.rules[.results[].ruleIndex].id] == [.results[].ruleId])'
expect_json "[.runs[0].results[] | select(.locations[0].physicalLocation.region.startLine == $reader)][0] |
    .relatedLocations[0].physicalLocation == {artifactLocation: {uri: \"a%20%22b%22/k%231.s\"}, region: {startLine: $product}}"

# Built files: bare, relocatable, and in a compressed bundle beside sound code.
hsacc_quiet -mcpu=gfx90a -w faulty.s
hsacc_quiet -mcpu=gfx90a -w -c faulty.s
hsacc_quiet -mcpu=gfx906 add_one.cl
hsacc_quiet bundle --offload-compress faulty.hsaco add_one.hsaco -o both.hipfb
for file in faulty.hsaco faulty.o both.hipfb; do
    hsacc_fails lint $file
    expect_stdout "^$file: matrix-wait: " '^  then at first\+0x[0-9a-f]+: v_accvgpr_read'
done
hsacc_quiet lint -mcpu=gfx906 both.hipfb add_one.cl
hsacc_ok lint --sarif add_one.hsaco
expect_json '.runs[0].results == []'

hsacc_fails lint --json --kernel first both.hipfb
expect_json '.functions == 2 and all(.findings[]; .kernel == "first") and any(.findings[]; .instruction.function == "helper")'
hsacc_quiet lint --kernel add_one both.hipfb
hsacc_fails lint --kernel absent both.hipfb
expect_stderr "no kernel is named 'absent'"

hsacc_fails lint faulty.hsaco --disable-rule=matrix-wait,load-wait
expect_no_match "$STDOUT" matrix-wait load-wait
hsacc_misuse lint faulty.hsaco --disable-rule=load-wiat
expect_stderr "did you mean 'load-wait'"
hsacc_misuse lint
hsacc_misuse lint faulty.s
hsacc_misuse lint --json --sarif faulty.hsaco

# A file that cannot be judged fails the command, and the rest are still judged.
echo text >notes.txt
hsacc_fails lint --sarif notes.txt absent.hsaco faulty.hsaco
expect_stderr notes.txt absent.hsaco
expect_json '.runs[0] | (.invocations[0].executionSuccessful | not) and (.results | length > 0)'
hsacc_quiet -mcpu=gfx700 add_one.cl -o old.hsaco
hsacc_ok lint old.hsaco
expect_stderr 'warning: old.hsaco: .*not checked'

# The manual has every rule.
hsacc_ok lint --rules --json
for rule in $(jq -r '.rules[].name' "$STDOUT"); do expect_match "$CLI_DIR/../../docs/lint.md" "^\| \`$rule\` "; done
