"""Failures that are the fault of a library, of its tests or of its compiler."""

import json
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from pathlib import Path

from tests.libraries.suite import Result, Verdict
from tests.support.project import ROOT


@dataclass(frozen=True)
class Known:
    suite: str
    cases: list[str]
    message: str
    evidence: str
    targets: list[str] | None = None

    def covers(self, result: Result) -> bool:
        return (result.suite == self.suite and any(fnmatchcase(result.case, case) for case in self.cases)
                and (self.targets is None or result.target in self.targets))


def overruns_of_piglit() -> list[Known]:
    rows = json.loads((ROOT / "tests/conformance/known_failures.json").read_text())
    return [Known("piglit", [f"{row['file']}: {case}" for case in row["cases"]], row["message"], row["evidence"])
            for row in rows if row["message"].startswith("out-of-bounds")]


KNOWN = [Known(**row) for row in json.loads((Path(__file__).parent / "known.json").read_text())] + overruns_of_piglit()


def excuse(result: Result) -> Result:
    """Each of hsacc's errors needs a row. If the suite failed the case, its own words need one too."""
    if result.verdict != Verdict.FAILED:
        return result
    rows = [row for row in KNOWN if row.covers(result)]
    lines = result.output.splitlines()
    complaints = [line for line in lines if "hsacc: error: " in line]
    if result.suite_failed_it:
        complaints.append("\n".join(line for line in lines if "hsacc: " not in line))
    is_known = all(any(row.message in complaint for row in rows) for complaint in complaints)
    return replace(result, verdict=Verdict.KNOWN) if is_known else result
