"""Prints THIRD-PARTY-NOTICES.txt from the crates' licences. Run it when Cargo.lock changes."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
RULE = "\n\n" + "=" * 80 + "\n"
HEAD = """\
The compiled module bingo_fast._core holds code from the Rust crates below, some of them only on
some platforms. Where a crate offers a choice of licences, it is used under the MIT licence.

It also holds parts of the Rust standard library, copyright The Rust Project Developers, under the
MIT licence as given below. Each Rust toolchain lists that library's own notices in
share/doc/rust/COPYRIGHT-library.html.

To renew this file: python scripts/notices.py > THIRD-PARTY-NOTICES.txt"""


def cargo(line: str) -> str:
    return subprocess.check_output(["cargo", *line.split(), "--locked"], cwd=ROOT, encoding="utf-8")


def title(crate: dict[str, Any]) -> str:
    return f"{crate['name']} v{crate['version']}"


def notice(crate: dict[str, Any]) -> str:
    folder = Path(crate["manifest_path"]).parent
    files = sorted(folder.glob("LICEN[CS]E*"))
    if " AND " not in crate["license"]:
        files = sorted(folder.glob("LICEN[CS]E-MIT*")) or files
    if not files:
        raise SystemExit(f"{title(crate)} has no licence file in {folder}")
    files += sorted([*folder.glob("COPYRIGHT*"), *folder.glob("NOTICE*")])
    texts = (file.read_text("utf-8").strip("\n") for file in files)
    return "\n\n".join([f"{title(crate)} ({crate['license']})\n{crate['repository']}", *texts])


def notices() -> str:
    tree = cargo("tree -p bingo-bindings --edges normal,no-proc-macro --target all --prefix none")
    linked = {" ".join(line.split()[:2]) for line in tree.splitlines()}
    packages = json.loads(cargo("metadata --format-version 1"))["packages"]
    crates = sorted((crate for crate in packages if crate["source"]), key=title)
    others = [title(crate) for crate in crates if title(crate) not in linked]
    tail = "\n".join(["These only build or test the module, and are not part of it:\n", *others])
    return RULE.join([HEAD, *(notice(c) for c in crates if title(c) in linked), tail]) + "\n"


if __name__ == "__main__":
    sys.stdout.buffer.write(notices().encode())
