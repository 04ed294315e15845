"""python -m tests.benchmarks.mutants prints the share of a seeded sample of mutmut's mutants that the tests kill.

mutmut's own runner credits the code that a shared fixture runs to one test alone, so the tests are chosen here, by
the lines that they and their fixtures cover. The work is done in a copy of the checkout.
"""

import argparse
import difflib
import os
import random
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from coverage import CoverageData
from mutmut.mutation.file_mutation import create_mutations, deep_replace

MUTATED = (
    "wizard/report/**/*.py",
    "wizard/cli/*.py",
    "wizard/analysis/portrayal.py",
    "wizard/analysis/tabulated.py",
    "wizard/analysis/traits.py",
    "wizard/analysis/fitted.py",
    "engines/follow_up/tabulation.py",
)
LIKELIEST_FIRST = ("tests/truth", "tests/report", "tests/test_cli.py", "tests/test_locales.py")
UNTRACED = ["tests/test_locales.py", "tests/test_cli.py", "tests/tui/test_processes.py"]  # read source, or start it
PATIENCE = 900  # seconds; a mutant that takes longer never ends


def pytest(root, *words):
    environment = os.environ | {"PYTHONPATH": str(root), "PYTHONDONTWRITEBYTECODE": "1"}
    command = [sys.executable, "-m", "pytest", "-q", "-x", "-p", "no:cacheprovider", *words]
    try:
        return subprocess.run(command, cwd=root, env=environment, capture_output=True, timeout=PATIENCE).returncode
    except subprocess.TimeoutExpired:
        return 1


def mutants(root):
    """Those within functions, which are the ones that mutmut itself runs."""
    for path in sorted(path for pattern in MUTATED for path in root.glob(pattern)):
        module, mutations, *_ = create_mutations(str(path), path.read_text(encoding="utf-8"))
        yield from ((path, module, mutation) for mutation in mutations if mutation.contained_by_top_level_function)


def covering(coverage, path, line):
    """The tests that run the line's statement. What a fixture runs counts for its whole file, or folder."""
    contexts = coverage.contexts_by_lineno(str(path))
    if not contexts:
        return UNTRACED
    found = set(UNTRACED[:1])
    for context in contexts[max((each for each in contexts if each <= line), default=min(contexts))]:
        test, _, phase = context.rpartition("|")
        file = test.partition("::")[0]
        found |= {test.partition("[")[0]} if phase == "run" else {file, "tests/report"} if file else {"tests"}
    found = [test for test in found if not any(test.startswith((f"{other}::", f"{other}/")) for other in found)]
    found = found if len(found) > 1 or found == ["tests"] else UNTRACED
    return sorted(found, key=lambda test: ([not test.startswith(each) for each in LIKELIEST_FIRST], test))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--checkout", type=Path, default=Path.cwd())
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        root = Path(shutil.copytree(arguments.checkout, Path(folder) / "copy", ignore=shutil.ignore_patterns(".*")))
        traced = ["--cov=wizard", "--cov=engines.follow_up", "--cov-context=test", "--cov-report="]
        assert not pytest(root, "-n", "2", *traced), "the tests fail without any mutant"
        coverage, every, killed = CoverageData(root / ".coverage"), list(mutants(root)), 0
        coverage.read()
        for path, module, mutation in random.Random(arguments.seed).sample(every, arguments.count):
            changed = deep_replace(module, mutation.original_node, mutation.mutated_node).code
            diff = list(difflib.unified_diff(module.code.splitlines(), changed.splitlines(), n=0, lineterm=""))[2:]
            line = int(diff[0].split()[1][1:].partition(",")[0]) if diff else 1
            path.write_text(changed, encoding="utf-8")
            dead = pytest(root, *covering(coverage, path, line)) != 0
            path.write_text(module.code, encoding="utf-8")
            killed += dead
            shown = [] if dead else [each[0] + " " + each[1:].strip() for each in diff[1:5]]
            print(f"{'killed' if dead else 'SURVIVED'} {path.relative_to(root)}:{line}", *shown, sep="\n  ", flush=True)
    print(f"{killed} of {arguments.count} killed, from {len(every)} mutants")


if __name__ == "__main__":
    main()
