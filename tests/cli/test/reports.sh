#!/bin/bash
# JSON and JUnit hold every case, and any name stays text in them.
source "$(dirname "$0")/../lib.sh"

need python3
fixture add_one.cl
name=$'a<b> & "c" ]]> \x01\xff'
sed 's/ 2 3 4 5/ 2 3 4 6/' add_one.cl >"$name.cl"
run "$HSACC" test -mcpu=gfx906,gfx802 --json --junit report.xml add_one.cl "$name.cl"
expect_status 1
expect_json '.version == 1 and .passed == 3 and .failed == 1 and .skipped == 4'
expect_json '[.programs[] | .target] == ["gfx906", "gfx802", "gfx906", "gfx802"]'
expect_json '.programs[2] | .device == "simulator (gfx906)" and [.cases[].status] == ["failed", "passed"]'
expect_json '.programs[2].cases[0] | .name == "small" and .line == 7 and (.message | test("expected 6"))'
python3 - <<'END'
from xml.etree import ElementTree
root = ElementTree.parse("report.xml").getroot()
assert [root.get(key) for key in ("tests", "failures", "skipped")] == ["8", "1", "4"]
assert len(root.findall("*/testcase/skipped")) == 4
(failed,) = root.findall("*/testcase[failure]")
assert failed.get("file") == 'a<b> & "c" ]]> \ufffd\ufffd.cl'
assert "expected 6" in failed.find("failure").text
assert root.find("*/properties/property").get("value") == "simulator (gfx906)"
END
