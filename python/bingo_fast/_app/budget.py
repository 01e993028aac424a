"""The work behind the page of the budget. A programme is held as the tables of its file."""

import tomllib
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, Field

import bingo_fast as bf

from .._report.figures import money
from .._report.parts import Notes, Part
from .._report.report import chart_in, first_part, with_parts
from .._report.solutions import Solver, Target, target_parts
from .store import Store
from .tables import SavedTables, Tables, check_size
from .work import saved

EXAMPLES = {"fundraiser": 1, "club": 52, "tambola": 1}
"""The nights of each."""

_NIGHTS_PLAYED, _FEWEST_SEASONS, _SEED = 20_000, 100, 1
_FILE = "programme.toml"


class Budget(BaseModel):
    version: Literal[4] = 4
    programme: SavedTables
    nights: Annotated[int, Field(ge=1, le=10**15)] = 1

    @classmethod
    def saved_in(cls, store: Store) -> "Budget":
        return store.load(cls) or cls.example("fundraiser")

    @classmethod
    def example(cls, name: str) -> "Budget":
        text = files(__package__).joinpath("examples", f"{name}.toml").read_text("utf-8")
        return cls(programme=tomllib.loads(text), nights=EXAMPLES[name])


class Outlook(NamedTuple):
    """But for the profit, all is HTML."""

    profit: str
    opening: str
    """With any break-even and target."""
    chart: str
    report: str
    page: str


def uploaded(name: str, content: bytes) -> Tables:
    tables = bf.Programme.read(saved(name, content)).to_dict()
    check_size(tables)
    return tables


def _programme(budget: Budget) -> bf.Programme:
    return bf.Programme.from_dict(budget.programme)


def as_file(budget: Budget) -> bytes:
    _programme(budget).write(_FILE)
    return Path(_FILE).read_bytes()


def outlook(budget: Budget, solves: bool = False, target: float | None = None) -> Outlook:
    """If it `solves`, it has the break-even and any target too, which take longer."""
    seasons = max(_NIGHTS_PLAYED // budget.nights, _FEWEST_SEASONS)
    season = _programme(budget).season(budget.nights, seasons=seasons, seed=_SEED)
    parts: list[Part] = []
    if solves and season.mean_takings:
        parts.append(Notes([Solver(season).break_even()]))
    if solves and target is not None:
        parts += target_parts([Target(Solver(season), target)], [])
    report = season.report()
    opening, whole = with_parts(first_part(report), parts), with_parts(report, parts)
    top, chart, rest = (each._repr_html_() for each in (opening, chart_in(report), whole))
    profit = money(season.mean_profit, 0, season.programme.currency)
    return Outlook(f"Mean profit: about {profit}", top, chart, rest, whole.page())
