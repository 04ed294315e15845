"""python -m tests.truth.sweep [PATTERN...] runs the commands on every table in ../shared, and checks what they say.

Each table is inspected, analysed by default into a report, slides and a Word file, replayed, predicted and explained.
It is then analysed by every method, with and without --k, and without drawing the figures. The languages take turns.
Last, the folders that version 0.1 wrote are replayed.
"""

import argparse
import contextlib
import io
import json
import os
import random
import tarfile
import tempfile
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from unittest import mock

from tests.truth.claims import audit
from tests.truth.documents import read_screen

SHARED = Path(__file__).resolve().parents[3] / "shared"
SUFFIXES = {".csv", ".tsv", ".txt", ".dat", ".xlsx", ".xls", ".ods", ".sav", ".dta", ".sas7bdat", ".parquet"}
METHODS = ("hierarchical", "kmeans", "gmm", "lca", "mixed")
REQUESTS = [["--k", "3"], *(["--method", name, *k] for name in METHODS for k in ([], ["--k", "3"]))]


class Trial:
    """The commands that were run on one table, and all that went wrong."""

    def __init__(self, path, work):
        self.path, self.work = path, work
        self.counts, self.faults, self.refusals, self.unknown = Counter(), [], [], []

    def command(self, *words):
        """What it printed, or None if it did not succeed."""
        from wizard.cli import main

        words, out, errors = list(map(str, words)), io.StringIO(), io.StringIO()
        self.counts["runs"] += 1
        try:
            with contextlib.redirect_stdout(out), contextlib.redirect_stderr(errors):
                code = main(words)
        except Exception:  # noqa: BLE001 (the fault is what is sought)
            code, errors = 70, io.StringIO(traceback.format_exc(-4))
        said = f"{' '.join(words).replace(str(self.work), '')}: {errors.getvalue()[-600:].strip()}"
        if code == 2:
            self.refusals.append(said.partition(": ")[0] + ": " + errors.getvalue().strip().splitlines()[-1])
        elif code:
            self.faults.append(f"exit {code}: {said} {out.getvalue()[-600:]}")
        return None if code else out.getvalue()

    def analyse(self, request, language, exported):
        folder = self.work / f"result-{self.counts['runs']}"
        undrawn = mock.patch("wizard.report.documents.files", lambda subjects, *_, **__: [(b"", b"")] * len(subjects))
        with contextlib.nullcontext() if exported else undrawn:
            printed = self.command("run", self.path, "--out", folder, "--lang", language, *request)
        if printed is None:
            return None
        for kind in ("pptx", "docx") if exported else ():
            self.command("export", folder, "--to", kind)
        if exported and b'"short_form"' in (folder / "result.json").read_bytes():
            self.command("export", folder, "--to", "typing")
        if not (folder / "assignments.csv").exists():
            return None
        try:
            found = audit(folder, language).read(read_screen(printed))
        except Exception:  # noqa: BLE001 (a document that the checker cannot read is a finding too)
            self.faults.append(f"{request}: {traceback.format_exc(-3)}")
            return folder
        self.counts["claims"] += found.checked.total()
        self.counts["unchecked"] += len(found.unknown)
        self.faults += [f"{request} {language}: {each}" for each in dict.fromkeys(found.false)]
        self.unknown += found.unknown
        return folder

    def whole(self, language, requests):
        other = "en" if language == "ja" else "ja"
        self.command("inspect", self.path, "--lang", language)
        json.loads(self.command("inspect", self.path, "--json", "--lang", other) or "{}")
        if folder := self.analyse([], language, True):
            self.command("replay", folder, "--lang", other)
            self.command("diff", folder, folder, "--lang", language)
            self.command("why", folder, 2, "--lang", other)
            self.command("predict", folder, self.path, "--out", self.work / "new.csv", "--lang", language)
            for turn, request in enumerate(requests):
                self.analyse(request, (other, language)[turn % 2], False)
        return self


def _tried(job):
    path, requests = job
    os.environ["CLUSTER_WIZARD_DEBUG"] = "1"
    choice = random.Random(path.name)
    with tempfile.TemporaryDirectory() as work:
        os.environ["XDG_STATE_HOME"] = work
        return Trial(path, Path(work)).whole(choice.choice(["en", "ja"]), choice.sample(REQUESTS, requests))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("patterns", nargs="*", default=["**/*"])
    parser.add_argument("--requests", type=int, default=len(REQUESTS), help="how many of --method and --k a table gets")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    arguments = parser.parse_args()
    paths = sorted({path for pattern in arguments.patterns for path in SHARED.glob(pattern)})
    paths = [path for path in paths if path.suffix in SUFFIXES and path.stem not in ("index", "flowchart")]
    total = Counter()
    with ProcessPoolExecutor(arguments.jobs) as pool:
        for trial in pool.map(_tried, [(path, arguments.requests) for path in paths]):
            total += trial.counts + Counter(tables=1, faults=len(trial.faults), refusals=len(trial.refusals))
            for kind, lines in (("FAULT", trial.faults), ("REFUSED", trial.refusals), ("UNCHECKED", trial.unknown[:2])):
                for line in lines:
                    print(kind, trial.path.relative_to(SHARED), line.replace(str(SHARED), ""), flush=True)
    with tempfile.TemporaryDirectory() as work, tarfile.open(SHARED / "released/format-1.tar.gz") as archive:
        archive.extractall(work, filter="data")
        old = Trial(None, Path(work))
        for log in sorted(Path(work).glob("*/decisions.jsonl")):
            old.command("replay", log.parent)
            old.command("diff", log.parent, log.parent)
            old.command("predict", log.parent, log.with_name("data.parquet"), "--out", log.with_name("new.csv"))
        print(*old.faults, *old.refusals, sep="\n")
        total += old.counts + Counter(faults=len(old.faults), refusals=len(old.refusals))
    print(dict(total))
    return bool(total["faults"])


if __name__ == "__main__":
    raise SystemExit(main())
