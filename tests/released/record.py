"""Freezes what a release promises: its names, its seeded results and its stored files.

Each release has a module here, such as `release_0_2.py`, with `digests`, `write_files` and
`objects` for what it added. With that release installed, run this once from `tests/`:

    python -m released.record

It writes a new folder, such as `tests/data/release-0.2`.
"""

import dataclasses
import hashlib
import importlib
import inspect
import json
import pickle

import numpy as np

import bingo_fast as bf
from bingo_fast._cli import app
from support import DATA

# Users get these from our functions, so their constructors are private.
MADE_BY_US = {
    *("Audit", "Estimate", "Forecast", "JackpotOdds", "Pattern", "PlayerOdds", "Simulation"),
    *("Measurement", "PayOdds", "Report", "Season", "Verdict"),
}


def _parameters(function):
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return None
    return [
        [p.name, p.kind.name, None if p.default is p.empty else repr(p.default)]
        for p in parameters
        if p.name != "self"
    ]


def interface():
    """Each public name, with its parameters if it has any; and each command with its options."""
    found = {}
    for name in bf.__all__:
        value = getattr(bf, name)
        is_class = isinstance(value, type)
        found[name] = None if name in MADE_BY_US else _parameters(value)
        fields = dataclasses.fields(value) if dataclasses.is_dataclass(value) else ()
        found |= {f"{name}.{f.name}": None for f in fields if not f.name.startswith("_")}
        for member in dir(value) if is_class and name != "BingoError" else ():
            if not member.startswith("_"):
                found[f"{name}.{member}"] = _parameters(getattr(value, member))
    for name, command in app.commands.items():
        for parameter in command.params:
            flags = parameter.opts if parameter.param_type_name == "option" else ["ARGUMENT"]
            found |= {f"bingo-fast {name} {flag}": None for flag in flags}
    return found


def digest(*arrays):
    text = json.dumps([None if array is None else np.asarray(array).tolist() for array in arrays])
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def stored(release):
    """The folder of a release's module."""
    return DATA / release.__name__.split(".")[-1].replace("_", "-", 1).replace("_", ".")


def record(release):
    folder = stored(release)
    folder.mkdir()
    release.write_files(folder)
    things = release.objects(folder)
    for protocol in (0, 5):
        (folder / f"objects-{protocol}.pickle").write_bytes(pickle.dumps(things, protocol))
    dicts = {name: thing.to_dict() for name, thing in things.items() if hasattr(thing, "to_dict")}
    frozen = {"interface": interface(), "digests": release.digests(), "dicts": dicts}
    for name, data in frozen.items():
        lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in data.items())
        (folder / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    major, minor, _ = bf.__version__.split(".")
    record(importlib.import_module(f"released.release_{major}_{minor}"))
