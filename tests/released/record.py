"""What a release promises: its names, its seeded results and its stored files.

Run it once with a release installed, to freeze that release in a new folder of `tests/data`:

    python tests/released/record.py tests/data/release-0.1
"""

import dataclasses
import hashlib
import inspect
import json
import pickle
import sys
from pathlib import Path

import numpy as np
import typer

import bingo_fast as bf
from bingo_fast._cli import app

IDS = ["0007", "=1+1", "é漢", "a,b", " x ", "1e3", "1-2", "'7"]
CARD_FILES = ["cards.csv", "cards.tsv", "cards.txt", "cards.json", "cards.xlsx"]
CUSTOM = "XX.../XX.../..X../...X./....X|corners"
PATTERNS = ["line", "row", "corners", "double-line", "six-pack", "frame", "blackout", CUSTOM]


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
        is_made_by_us = name in ("Audit", "Pattern", "PlayerOdds", "Simulation", "Verdict")
        found[name] = None if is_made_by_us else _parameters(value)
        fields = dataclasses.fields(value) if dataclasses.is_dataclass(value) else ()
        found |= {f"{name}.{field.name}": None for field in fields}
        for member in dir(value) if is_class and name != "BingoError" else ():
            if not member.startswith("_"):
                found[f"{name}.{member}"] = _parameters(getattr(value, member))
    for name, command in typer.main.get_command(app).commands.items():
        for parameter in command.params:
            flags = parameter.opts if parameter.param_type_name == "option" else ["ARGUMENT"]
            found |= {f"bingo-fast {name} {flag}": None for flag in flags}
    return found


def _digest(*arrays):
    text = json.dumps([None if array is None else np.asarray(array).tolist() for array in arrays])
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _run(cards, games, pattern):
    run = bf.simulate(cards, games, pattern=pattern, seed=7, first_game=1000, keep_games=True)
    return _digest(run.counts, run.wins, run.shares, run.game_calls, run.game_winners)


def digests():
    """Seeded results. The long line games in large halls are played by the lookup."""
    found = {"draws": _digest(*(bf.draw(2**64 - 1, game) for game in (0, 63, 64, 10**15 - 1)))}
    for count, games in ((1, 5000), (100, 20_000), (1000, 20_000), (20_000, 3000)):
        cards = bf.CardSet.random(count, seed=count)
        found[f"{count} cards"] = _digest(cards.numbers)
        found |= {f"{count} cards, {name}": _run(cards, games, name) for name in PATTERNS}
    for name in ("line", "hardway"):
        found[f"lookup, {name}"] = _run(bf.CardSet.random(50_000, seed=1), 50_000, name)
    for count in (1, 300):
        found |= {f"{count} new cards, {name}": _run(count, 1000, name) for name in PATTERNS}
    items = list(range(50))
    bf.Bingo(3).shuffle(items)
    return found | {"shuffle": _digest(items)}


def cards():
    return bf.CardSet(bf.CardSet.random(len(IDS), seed=1), IDS)


def kept_run():
    return bf.simulate(cards(), 40, pattern=CUSTOM, seed=5, first_game=70, keep_games=True)


def objects(game_file):
    """One of each public class, and more where a class has several kinds of state."""
    card, sim, game = cards()[0], bf.BingoSim(3), bf.Bingo(9)
    card.drawn(range(1, 30))
    sim.add_card(cards()[1])
    sim.simulate(bf.draw(1)[:12])
    game.read(game_file)
    game.shuffle([1, 2])
    return {
        "Audit": bf.CardSet([card, card, cards()[1]], ["a", "b", "a"]).audit(pattern="row"),
        "Bingo": game,
        "BingoCard": card,
        "BingoError": bf.BingoError("two faults", ["one", "two"]),
        "BingoSim": sim,
        "CardSet": cards(),
        "CardSet with default ids": bf.CardSet.random(3, seed=2),
        "Odds": bf.odds(20, pattern="x"),
        "Pattern": bf.Pattern.from_grid("...../.XX../.XX../...../.....").rotations().at_least(2),
        "PlayerOdds": bf.odds(20).player(3),
        "Simulation": kept_run(),
        "Simulation of new cards": bf.simulate(5, 100, seed=1),
        "Verdict": cards().verify("0007", bf.draw(4)[:50]),
    }


def record(folder):
    folder.mkdir()
    for name in CARD_FILES:
        cards().write(folder / name)
    kept_run().save(folder / "run.json")
    bf.simulate(cards(), 1000, pattern="double-line", seed=6, checkpoint=folder / "checkpoint.json")
    bf.Bingo(9).write(folder / "game.txt")
    things = objects(folder / "game.txt")
    for protocol in (0, 5):
        (folder / f"objects-{protocol}.pickle").write_bytes(pickle.dumps(things, protocol))
    dicts = {name: thing.to_dict() for name, thing in things.items() if hasattr(thing, "to_dict")}
    for name, data in (("interface", interface()), ("digests", digests()), ("dicts", dicts)):
        lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in data.items())
        (folder / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    record(Path(sys.argv[1]))
