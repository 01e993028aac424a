"""Programme files: TOML with the keys of `Programme` and of its parts."""

import inspect
import re
import tomllib
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

from .._base.checks import FilePath
from .._base.disk import Limit, name_of, read_bytes
from .._errors import BingoError, placed, warn
from .game import Game, place_of
from .jackpot import Jackpot
from .programme import Programme
from .sales import Pack
from .stage import Stage

_FILE = Limit(2**20, "1 MiB in a programme")
_HOW = 'Write numbers plainly (1000.50), text in quotes ("line"), and each { } on one line'
# Much of the world writes 2,500 as 2.500. With another last digit, it is refused as an amount.
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{2}0")
_SETTINGS = [
    key for key in inspect.signature(Programme).parameters if key not in ("games", "packs")
]


def read_programme(path: FilePath, cls: type[Programme]) -> Programme:
    def number(written: str) -> float:
        if _THOUSANDS.fullmatch(written):
            plain = f"write {written.replace('.', '')} or {written[:-1]}"
            warn(f"{name}: {written} is read as {written[:-1]}, not as thousands; {plain}")
        return float(written)

    name = name_of(path)
    try:
        text = read_bytes(name, _FILE).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise BingoError(f"{name}: byte {error.start + 1} is not UTF-8; save it as that") from None
    try:
        data = tomllib.loads(text, parse_float=number)
    except (RecursionError, ValueError) as error:
        raise BingoError(f"{name}: not valid TOML: {error}. {_advice(text, error)}") from None
    with placed(name, types_too=True):
        _check_keys(data, ["game", "pack", *_SETTINGS])
        if "hot_ball" in data:
            data["hot_ball"] = _jackpot(
                data["hot_ball"], "hot_ball", "{ amount = 50, grows_by = 25 }"
            )
        packs = _tables(data.pop("pack", []), "pack", "a [[pack]] for each pack")
        data["packs"] = [_pack(at, pack) for at, pack in enumerate(packs, 1)]
        games = _tables(data.pop("game", []), "game", "a [[game]] for each game")
        return cls([_game(at, game) for at, game in enumerate(games, 1)], **data)


def _advice(text: str, error: Exception) -> str:
    """Word processors change quotes and spaces in ways that are hard to see."""
    at = re.search(r"at line (\d+)", str(error))
    line = text.split("\n")[int(at[1]) - 1 if at else -1]
    outside_text = re.sub(r'"[^"\u201d]*"|#.*', "", line)
    if re.search("[\u2018-\u201f\xab\xbb]", outside_text):
        return 'That line has curly quotes; type straight ones ("), in a plain text editor'
    if re.search(r"[^\S \t\r]", outside_text):
        return "That line has a no-break space, or another that is not plain; type it again"
    return _HOW


def _pack(number: int, pack: dict[str, Any]) -> Any:
    with placed(place_of("pack", number, pack.get("name")), types_too=True):
        return _made(Pack, pack)


def _game(number: int, game: dict[str, Any]) -> Any:
    place, stages = place_of("game", number, game.get("name")), []
    with placed(place, types_too=True):
        _check_keys(game, inspect.signature(Game).parameters)
        example = 'a list such as [{ pattern = "line", prize = 50 }]'
        tables = _tables(game.get("stages", []), "stages", example)
    for at, stage in enumerate(tables, 1):
        with placed(f"{place}, stage {at}", types_too=True):
            given, example = stage.get("jackpot", []), "{ amount = 1000, within = 50 }"
            listed = given if isinstance(given, list) else [given]
            jackpots = [_jackpot(each, "jackpot", example) for each in listed]
            stages.append(_made(Stage, stage | {"jackpot": jackpots}))
    with placed(place, types_too=True):
        return _made(Game, game | {"stages": stages})


def _jackpot(table: Any, key: str, example: str) -> Any:
    if not isinstance(table, dict):
        raise BingoError(f"write a {key} as {example}")
    with placed(key, types_too=True):
        return _made(Jackpot, table)


def _tables(value: Any, key: str, example: str) -> list[dict[str, Any]]:
    if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
        raise BingoError(f"{key} is not a list of tables; write {example}")
    return value


def _made(cls: type, table: dict[str, Any]) -> Any:
    parameters = inspect.signature(cls).parameters
    _check_keys(table, parameters)
    for key, parameter in parameters.items():
        if parameter.default is parameter.empty and key not in table:
            raise BingoError(f"the key {key!r} is missing")
    return cls(**table)


def _check_keys(table: dict[str, Any], known: Iterable[str]) -> None:
    known = list(known)
    for key in table:
        if key not in known:
            if key.lower() == "price" and "prize" in known:
                raise BingoError("a stage has a 'prize'; the 'price' is for the whole night")
            if key in _SETTINGS and key != "name":
                place = "above the first [[pack]] or [[game]]"
                raise BingoError(f"{key} is for the whole night; put it {place}")
            if key in ("together", "repeat", "pack") and "prize" in known:
                raise BingoError(f"{key} is for a whole game; put it under the game's [[game]]")
            [nearest] = get_close_matches(key[:100].lower(), known, n=1, cutoff=0)
            advice = f"the nearest is {nearest!r}, of {', '.join(known)}"
            raise BingoError(f"unknown key {key[:40]!r}; {advice}")
