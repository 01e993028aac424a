"""Programme files: TOML with the keys of `Programme` and of its parts."""

import inspect
from collections.abc import Collection, Iterable
from typing import Any

from .._base.checks import FilePath
from .._base.disk import name_of
from .._errors import BingoError, placed
from .._files.toml import check_keys, read_toml, tables_in
from .game import Game, place_of
from .jackpot import Jackpot
from .programme import Programme
from .sales import Pack
from .stage import Stage

_SETTINGS = [
    key for key in inspect.signature(Programme).parameters if key not in ("games", "packs")
]


def read_programme(path: FilePath, cls: type[Programme]) -> Programme:
    name = name_of(path)
    data = read_toml(name, "a programme")
    with placed(name, types_too=True):
        _check_keys(data, ["game", "pack", *_SETTINGS])
        if "hot_ball" in data:
            data["hot_ball"] = _jackpot(
                data["hot_ball"], "hot_ball", "{ amount = 50, grows_by = 25 }"
            )
        packs = tables_in(data.pop("pack", []), "pack", "a [[pack]] for each pack")
        data["packs"] = [_pack(at, pack) for at, pack in enumerate(packs, 1)]
        games = tables_in(data.pop("game", []), "game", "a [[game]] for each game")
        return cls([_game(at, game) for at, game in enumerate(games, 1)], **data)


def _pack(number: int, pack: dict[str, Any]) -> Any:
    with placed(place_of("pack", number, pack.get("name")), types_too=True):
        return _made(Pack, pack)


def _game(number: int, game: dict[str, Any]) -> Any:
    place, stages = place_of("game", number, game.get("name")), []
    with placed(place, types_too=True):
        _check_keys(game, inspect.signature(Game).parameters)
        example = 'a list such as [{ pattern = "line", prize = 50 }]'
        tables = tables_in(game.get("stages", []), "stages", example)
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
        if key in ("together", "repeat", "pack") and "prize" in known:
            raise BingoError(f"{key} is for a whole game; put it under the game's [[game]]")
    check_keys(table, known, needed)
