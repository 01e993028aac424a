"""Saved runs and checkpoints. `docs/long-runs.md` describes the format."""

import base64
import hashlib
import json
from typing import Any

import numpy as np

from .. import _core
from .._base import checks
from .._base.checks import FilePath, NDArray
from .._base.disk import Limit, name_of, read_bytes, replacing
from .._base.variant import USUAL, variant_of
from .._cards.pattern import Pattern, shapes_of
from .._errors import BingoError, Place, reworded
from .._files.decode import decode, json_values
from .tally import Kept, Record, Setup, Tally

_FORMAT, _VERSION = "bingo_fast.simulation", 3
# The largest run that can be saved has 10^9 kept games and 10 million cards.
_RUN_FILE = Limit(8 * 2**30, "8 GiB in a saved run")


def _checksum(data: dict[str, Any]) -> str:
    """Of the content and not the spelling, so that a JSON tool may lay the file out anew."""
    digest = hashlib.sha256()
    for key in sorted(data.keys() - {"checksum"}):
        value = data[key]
        text = value if isinstance(value, str) else json.dumps(value, separators=(",", ":"))
        digest.update(f"{key}={text}\n".encode())
    return digest.hexdigest()


def _packed(array: NDArray[Any], kind: str) -> str:
    return base64.b64encode(np.ascontiguousarray(array, kind).data).decode()


def _unpacked(text: str, kind: str) -> NDArray[Any]:
    return np.frombuffer(base64.b64decode(text, validate=True), kind)


def write_run(path: FilePath, record: Record) -> None:
    setup, first_game, tally, kept = record
    data: dict[str, Any] = {
        "format": _FORMAT,
        "version": 1,
        "stream": _core.STREAM,
        "seed": setup.seed,
        "pattern": shapes_of(setup.pattern).name,
        "shapes": setup.pattern.shapes,
        "cards": setup.cards,
        "digest": setup.digest,
        "first_game": first_game,
        "games": tally.games,
        "counts": tally.calls.tolist(),
        "winner_counts": tally.winners.tolist(),
        "credits": _packed(tally.credits, "<u8"),
        "game_calls": kept and _packed(kept.calls, "u1"),
        "game_winners": kept and _packed(kept.winners, "<i4"),
    }
    # A run has the oldest version that can hold it, so that older releases read what they can.
    if (kind := variant_of(setup.pattern.variant)) is not USUAL:
        data |= {"version": 3 if kind.is_pooled else 2, "variant": kind.name}
    data["checksum"] = _checksum(data)
    with replacing(path) as file:
        for at, (key, value) in enumerate(data.items()):
            file.write(f'{"," if at else "{"}\n  "{key}": {json.dumps(value)}'.encode())
        file.write(b"\n}\n")


def read_run(path: FilePath) -> Record:
    name = name_of(path)
    try:
        text = decode(read_bytes(name, _RUN_FILE), name)
        values = json_values(text, name, numbers_as_text=False)
    except BingoError as error:
        raise reworded(error, option=None, advice="it is damaged, or not a saved run") from None
    data = values[0] if len(values) == 1 else None
    if not isinstance(data, dict) or data.get("format") != _FORMAT:
        raise Place(name).error("not a saved bingo_fast run")
    version, stream = data.get("version"), data.get("stream")
    if isinstance(version, int) and version > (_VERSION if "variant" in data else 1):
        raise Place(name).error(f"format version {version} is from a newer bingo_fast; upgrade")
    if isinstance(stream, str) and stream != _core.STREAM:
        raise Place(name).error(f"made with another random stream, {stream[:60]!r}")
    try:
        if data["checksum"] != _checksum(data):
            raise ValueError("its checksum does not match")
        return _contents(data)
    except (KeyError, OverflowError, TypeError, ValueError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else error
        raise Place(name).error(f"the saved run is damaged: {cause}") from None


def _contents(data: dict[str, Any]) -> Record:
    kind = variant_of(data["variant"] if data["version"] != 1 else None)
    pattern = Pattern(_core.Shapes(data["shapes"], 1, kind.name))
    if data["pattern"] is not None:
        named = Pattern.named(data["pattern"], variant=kind.name)
        pattern = named if named == pattern else pattern
    cards = checks.card_count(checks.integer(data["cards"], "cards"))
    digest = None if data["digest"] is None else checks.text(data["digest"], "digest")
    games = checks.bounded(data["games"], "games", 1, _core.MAX_GAMES)
    first_game = checks.bounded(data["first_game"], "first_game", 0, _core.MAX_GAMES - games)
    calls, winners = (
        np.array([checks.bounded(count, key, 0, games) for count in data[key]], np.uint64)
        for key in ("counts", "winner_counts")
    )
    tally = Tally(calls, winners, _unpacked(data["credits"], "<u8").reshape(-1, 3))
    kept = None
    if data["game_calls"] is not None:
        game_calls = _unpacked(data["game_calls"], "u1").astype(np.int16)
        kept = Kept(game_calls, _unpacked(data["game_winners"], "<i4"))
    sizes = (len(calls), len(tally.credits), tally.games, sum(winners.tolist()))
    is_whole = sizes == (kind.balls + 1, cards if digest else 0, games, games)
    if not is_whole or any(len(array) != games for array in kept or ()):
        raise ValueError("its counts do not add up")
    return Record(Setup(checks.seed(data["seed"]), cards, digest, pattern), first_game, tally, kept)
