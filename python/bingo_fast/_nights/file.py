"""Programme files: TOML with the keys of `Programme` and of its parts."""

import inspect
import re
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from .. import _core
from .._base.checks import FilePath
from .._base.disk import name_of, replacing
from .._base.thousands import thousands_in
from .._cards.pattern import Pattern, pattern_name
from .._errors import BingoError, Place, placed
from .._files.toml import check_keys, parsed, tables_in, toml_bytes, toml_text, without_comments
from .game import Game
from .jackpot import Jackpot
from .programme import Programme
from .sales import Pack
from .stage import Stage

_SETTINGS = [
    key for key in inspect.signature(Programme).parameters if key not in ("games", "packs")
]
_NO_AMOUNTS = ("per_player", "seconds_per_call", "seconds_per_stage", "break_minutes")
_PAST_NIGHTS = re.compile(r"""(?m)^[ \t]*["']?players["']?[ \t]*=[ \t]*\[([^\]]*)""")
_LARGEST_HALL = 9999
"""Above this, 80,120 is two nights beyond doubt."""


def read_programme(path: FilePath, cls: type[Programme]) -> Programme:
    name = name_of(path)
    text = toml_text(name, "a programme")
    with placed(Place(name)):
        _check_no_thousands(text)
        return programme_of(parsed(text, _NO_AMOUNTS), cls)


def programme_of(tables: Mapping[str, Any], cls: type[Programme]) -> Programme:
    data = dict(tables)
    with placed(Place(), types_too=True):
        _check_keys(data, ["game", "pack", *_SETTINGS])
        if "hot_ball" in data:
            example = "{ amount = 50, grows_by = 25 }"
            data["hot_ball"] = _jackpot(data["hot_ball"], "hot_ball", example)
        packs = tables_in(data.pop("pack", []), "pack", "a [[pack]] for each pack")
        data["packs"] = [_pack(at, pack) for at, pack in enumerate(packs, 1)]
        games = tables_in(data.pop("game", []), "game", "a [[game]] for each game")
        return cls([_game(at, game) for at, game in enumerate(games, 1)], **data)


def _check_no_thousands(text: str) -> None:
    nights = _PAST_NIGHTS.search(without_comments(text))
    for written, number in thousands_in(nights[1] if nights else "", ","):
        if number <= _LARGEST_HALL:
            advice = f"write {number}, or {written.replace(',', ', ')}"
            raise Place(key="players").error(f"{written} may be one night or two; {advice}")


def _name_in(table: dict[str, Any]) -> str | None:
    return name if isinstance(name := table.get("name"), str) else None


def _pack(number: int, pack: dict[str, Any]) -> Any:
    with placed(Place(pack=number, name=_name_in(pack)), types_too=True):
        return _made(Pack, pack)


def _game(number: int, game: dict[str, Any]) -> Any:
    place, stages = Place(game=number, name=_name_in(game)), []
    with placed(place, types_too=True):
        _check_keys(game, inspect.signature(Game).parameters)
        example = 'a list such as [{ pattern = "line", prize = 50 }]'
        tables = tables_in(game.get("stages", []), "stages", example)
    for at, stage in enumerate(tables, 1):
        with placed(place._replace(stage=at), types_too=True):
            given, example = stage.get("jackpot", []), "{ amount = 1000, within = 50 }"
            listed = given if isinstance(given, list) else [given]
            jackpots = [_jackpot(each, "jackpot", example) for each in listed]
            stages.append(_made(Stage, stage | {"jackpot": jackpots}))
    with placed(place, types_too=True):
        return _made(Game, game | {"stages": stages})


def _jackpot(table: Any, key: str, example: str) -> Any:
    if not isinstance(table, dict):
        raise BingoError(f"write a {key} as {example}")
    with placed(Place(key=key), types_too=True):
        return _made(Jackpot, table)


def _made(cls: type, table: dict[str, Any]) -> Any:
    parameters = inspect.signature(cls).parameters
    needed = [key for key, parameter in parameters.items() if parameter.default is parameter.empty]
    _check_keys(table, parameters, needed)
    return cls(**table)


def _check_keys(table: dict[str, Any], known: Collection[str], needed: Iterable[str] = ()) -> None:
    """A key that is only in the wrong place gets its own advice."""
    for key in (key for key in table if key not in known):
        if key.lower() == "price" and "prize" in known:
            raise BingoError("a stage has a 'prize'; the 'price' is for the whole night")
        if key == "price" and "stages" in known:
            how = "put it above the first [[game]], or give this game a [[pack]] with its own"
            raise BingoError(f"price is for the whole night; {how}")
        if key in _SETTINGS and key != "name":
            place = "above the first [[pack]] or [[game]]"
            raise BingoError(f"{key} is for the whole night; put it {place}")
        if key in ("together", "repeat", "pack", "pre_called") and "prize" in known:
            raise BingoError(f"{key} is for a whole game; put it under the game's [[game]]")
    check_keys(table, known, needed)


def write_programme(path: FilePath, programme: Programme) -> None:
    name = name_of(path)
    _core.Programme(programme).check()
    with placed(Place(name)):
        content = toml_bytes(tables_of(programme), "a programme")
    with replacing(name) as file:
        file.write(content)


def tables_of(programme: Programme) -> dict[str, Any]:
    data = _table_of(programme, Programme, leaving=("games", "packs"))
    if programme.packs:
        data["pack"] = _plain(programme.packs)
    return data | {"game": _plain(programme.games)}


def _table_of(record: object, cls: type, leaving: Collection[str] = ()) -> dict[str, Any]:
    """The keys that differ from their defaults. A name comes first."""
    parameters = inspect.signature(cls).parameters
    keys = sorted((key for key in parameters if key not in leaving), key=lambda key: key != "name")
    values = {key: getattr(record, key) for key in keys}
    return {key: _plain(it) for key, it in values.items() if it != parameters[key].default}


def _plain(value: object) -> Any:
    for cls in (Game, Stage, Jackpot, Pack):
        if isinstance(value, cls):
            return _table_of(value, cls)
    if isinstance(value, Pattern):
        return pattern_name(value) or value.spelling
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return [*map(_plain, value)]
    return int(value) if isinstance(value, float) and value.is_integer() else value
