"""Running a batch under `hsacc sim`. After a crash or a case that takes too long, the rest get a new process."""

import os
import signal
import subprocess
import threading
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tests.libraries.suite import Batch, Draw, Result, Suite, Verdict

MOST_CASES = 100  # for one process, so that the cores stay busy to the end


@dataclass(frozen=True)
class Job:
    suite: Suite
    draw: Draw
    batch: Batch
    flags: Sequence[str]  # for `hsacc sim`
    seconds: float  # the limit for one case


def split(batch: Batch, most: int = MOST_CASES) -> list[Batch]:
    return [replace(batch, cases=batch.cases[at:at + most]) for at in range(0, max(len(batch.cases), 1), most)]


class Process:
    """One process of a job, which is killed when no case has ended for too long."""

    def __init__(self, job: Job, cases: Sequence[str]) -> None:
        self.job = job
        self.was_killed = False
        self.case_began = time.monotonic()
        self.lines: list[str] = []
        command = [str(job.draw.hsacc), "sim", f"-mcpu={job.draw.target}", "--keep-going", *job.flags, "--"]
        self.child = subprocess.Popen(
            [*command, "stdbuf", "-oL", *job.batch.command, *job.suite.select(cases)],
            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace",
            cwd=job.draw.folder, env={**os.environ, **job.batch.environment})
        threading.Thread(target=self.watch, daemon=True).start()

    def watch(self) -> None:
        while self.child.returncode is None:
            if time.monotonic() - self.case_began > self.job.seconds:
                self.was_killed = True
                self.child.send_signal(signal.SIGTERM)
            time.sleep(0.2)

    def end_case(self, case: str, verdict: Verdict) -> Result:
        suite_failed_it = verdict == Verdict.FAILED
        if any("hsacc: error: " in line for line in self.lines):
            verdict = Verdict.FAILED
        job, now = self.job, time.monotonic()
        result = Result(job.suite.name, job.draw.target, f"{job.batch.label}: {case}", verdict, now - self.case_began,
                        "".join(self.lines), suite_failed_it)
        self.lines, self.case_began = [], now
        return result

    def results(self) -> Iterator[tuple[str, Result]]:
        assert self.child.stdout
        for line in self.child.stdout:
            self.lines.append(line)
            if ended := self.job.suite.read(line):
                yield ended[0], self.end_case(*ended)
        self.child.wait()


def run(job: Job) -> list[Result]:
    results: list[Result] = []
    left = list(job.batch.cases)
    while True:
        process = Process(job, left)
        worst: dict[str, Result] = {}
        for case, result in process.results():  # a suite may run a case twice, or name it again at its end
            if case not in worst or result.verdict == Verdict.FAILED != worst[case].verdict:
                worst[case] = result
        results += [result for case, result in worst.items()
                    if case in left or not job.batch.cases or result.verdict == Verdict.FAILED]
        left = [case for case in left if case not in worst]
        is_explained = process.child.returncode == 1 and any(r.verdict == Verdict.FAILED for r in worst.values())
        if left or not (process.child.returncode == 0 or is_explained):
            process.lines.append(f"the program ended with status {process.child.returncode}\n")
            verdict = Verdict.TOO_LONG if process.was_killed else Verdict.FAILED
            results.append(process.end_case(left.pop(0) if left else "(its end)", verdict))
        if not left:
            return results
