"""Programme files: TOML with the keys of `Programme`, `Stage` and `Jackpot`."""

import inspect
import re
import tomllib
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

from .._base import checks
from .._base.checks import FilePath
from .._base.disk import Limit, name_of, read_bytes
from .._errors import BingoError, placed, warn
from .jackpot import Jackpot
from .programme import Programme, game_place
from .stage import NamedStages, Stage

_FILE = Limit(2**20, "1 MiB in a programme")
_HOW = 'Write numbers plainly (1000.50), text in quotes ("line"), and each { } on one line'
# Much of the world writes 2,500 as 2.500. With another last digit, it is refused as an amount.
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{2}0")
_SETTINGS = list(inspect.signature(Programme).parameters)[1:]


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
        _check_keys(data, ["game", *_SETTINGS])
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


def _game(number: int, game: dict[str, Any]) -> NamedStages:
    place, stages = game_place(number, name := game.get("name")), []
    with placed(place, types_too=True):
        _check_keys(game, ["name", "stages"])
        name = None if name is None else checks.text(name, "name")
        example = 'a list such as [{ pattern = "line", prize = 50 }]'
        tables = _tables(game.get("stages", []), "stages", example)
    for at, stage in enumerate(tables, 1):
        with placed(f"{place}, stage {at}", types_too=True):
            if isinstance(jackpot := stage.get("jackpot"), dict):
                with placed("jackpot", types_too=True):
                    stage["jackpot"] = _made(Jackpot, jackpot)
            elif jackpot is not None:
                raise BingoError("write a jackpot as { amount = 1000, within = 50 }")
            stages.append(_made(Stage, stage))
    return NamedStages(stages, name)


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
                raise BingoError(f"{key} is for the whole night; put it above the first [[game]]")
            [nearest] = get_close_matches(key[:100].lower(), known, n=1, cutoff=0)
            advice = f"the nearest is {nearest!r}, of {', '.join(known)}"
            raise BingoError(f"unknown key {key[:40]!r}; {advice}")
