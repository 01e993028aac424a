"""Sets up .venv, builds the package into it, and runs all the tests. Arguments go to pytest."""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PYTHON = ROOT / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def run(*command: str | Path) -> None:
    if status := subprocess.run(command, cwd=ROOT, check=False).returncode:
        sys.exit(status)


if __name__ == "__main__":
    if not PYTHON.exists():
        venv.create(ROOT / ".venv", with_pip=True, symlinks=os.name != "nt")
    # The package's build keeps only one core busy, so the Rust tests go beside it.
    cargo_test = ["cargo", "test", "--locked", "--package", "bingo-core"]
    with subprocess.Popen(cargo_test, cwd=ROOT) as rust_tests:
        run(PYTHON, "-m", "pip", "install", "--quiet", "--editable", ".[test]")
    if rust_tests.returncode:
        sys.exit(rust_tests.returncode)
    run(PYTHON, "-m", "pytest", "--numprocesses=auto", "--maxprocesses=8", *sys.argv[1:])
