"""A programme as the tables of its file, which the forms edit."""

from copy import deepcopy
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, Field, StrictBool

import bingo_fast as bf

from . import limits

Tables = dict[str, Any]

_Value = int | float | str
_Names = str | list[str]


class _Jackpot(BaseModel):
    pack: _Names = ""


class _Stage(BaseModel):
    pattern: str
    prize: _Value | Annotated[dict[str, dict[str, _Value]], Field(min_length=1)] = 0
    next_winner: StrictBool = False
    jackpot: _Jackpot | list[_Jackpot] = []


class _Game(BaseModel):
    stages: Annotated[list[_Stage], Field(min_length=1)]
    pack: _Names = ""
    together: StrictBool = False


class _Pack(BaseModel):
    name: str


class _Programme(BaseModel):
    """What a form needs to lay it out. The values are for `Programme` to judge."""

    variant: int | str = 75
    currency: str = ""
    game: Annotated[list[_Game], Field(min_length=1)]
    pack: list[_Pack] = []
    hot_ball: _Jackpot = _Jackpot()


def _fit_for_a_form(tables: Tables) -> Tables:
    bf.Pattern.names(variant=_Programme.model_validate(tables).variant)
    return tables


SavedTables = Annotated[Tables, AfterValidator(_fit_for_a_form)]


def check_size(tables: Tables) -> None:
    if sum(len(game["stages"]) for game in tables["game"]) > limits.PRIZES:
        raise bf.BingoError(f"the app takes at most {limits.PRIZES} prizes")


def pack_names(tables: Tables) -> list[str]:
    return [pack["name"] for pack in tables.get("pack", [])]


def packs_of(table: Tables, tables: Tables) -> list[str]:
    """Those that a game or a hot ball names, or else the first."""
    named = table.get("pack", pack_names(tables)[:1])
    return [named] if isinstance(named, str) else named


def like(game: Tables) -> Tables:
    """Another game of the same kind. A name and a jackpot belong to one game alone."""
    again = deepcopy(game)
    again.pop("name", None)
    for stage in again["stages"]:
        stage.pop("jackpot", None)
    return again


def put(table: Tables, key: str, value: object) -> None:
    """None leaves the key out."""
    if value is None:
        table.pop(key, None)
    else:
        table[key] = value


def remove(tables: list[Tables], table: Tables) -> None:
    """That very one, of any that are equal."""
    tables[:] = [each for each in tables if each is not table]
