"""The work behind the page of the budget. A programme is held as the tables of its file."""

import tomllib
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

import bingo_fast as bf

from .._base.text import counted
from .._report.figures import Mean, Money, Risk
from .._report.report import chart_in
from .._report.solutions import FORMS, solutions_part
from . import limits
from .store import State
from .work import saved

EXAMPLES = {"fundraiser": 1, "club": 52, "tambola": 1}
"""The nights of each."""

_NIGHTS_PLAYED, _FEWEST_SEASONS, _SEED = 20_000, 100, 1
_FILE = "programme.toml"


class Budget(State):
    programme: dict[str, Any]
    nights: int = 1

    @classmethod
    def example(cls, name: str) -> "Budget":
        text = files(__package__).joinpath("examples", f"{name}.toml").read_text("utf-8")
        return cls(programme=tomllib.loads(text), nights=EXAMPLES[name])


class Outlook(NamedTuple):
    basis: str
    figures: list[str]
    """The profit, the chance of a loss, and the length of a night."""
    chart: str
    report: str
    page: str


def uploaded(name: str, content: bytes) -> dict[str, Any]:
    tables = bf.Programme.read(saved(name, content)).to_dict()
    if sum(len(game["stages"]) for game in tables["game"]) > limits.FORM_STAGES:
        raise bf.BingoError(f"the form takes at most {limits.FORM_STAGES} prizes")
    return tables


def _programme(budget: Budget) -> bf.Programme:
    return bf.Programme.from_dict(budget.programme)


def as_file(budget: Budget) -> bytes:
    _programme(budget).write(_FILE)
    return Path(_FILE).read_bytes()


def outlook(budget: Budget) -> Outlook:
    seasons = max(_NIGHTS_PLAYED // budget.nights, _FEWEST_SEASONS)
    season = _programme(budget).season(budget.nights, seasons=seasons, seed=_SEED)
    profit = Money(season.mean_profit, season.interval("mean_profit"))
    loss = Risk(season.loss_probability, season.interval("loss_probability"))
    length = "\u2013 (give the seconds for a call)"
    if season.mean_minutes is not None:
        length = str(Mean(season.mean_minutes, season.interval("mean_minutes")))
        if not (season.programme.seconds_per_stage or season.programme.break_minutes):
            length += " (calling only)"
    played = f"The mean for {counted(budget.nights, 'night')}, played {seasons:,} times"
    report = season.report()
    basis = " ".join([f"{played} with random cards. Margins are 95%.", *report.notes])
    views = chart_in(report)._repr_html_(), report._repr_html_(), report.page()
    return Outlook(basis, [str(profit), str(loss), length], *views)


def solutions(budget: Budget, target: float) -> str:
    """As HTML."""
    programme = _programme(budget)
    unknowns: list[Any] = [*FORMS]
    found = {
        unknown: programme.solve(unknown, profit=target, nights=budget.nights, seed=_SEED)
        for unknown in unknowns
    }
    pack = programme.packs[0].name if programme.packs else "Card"
    return bf.Report("", [solutions_part([found], [], pack, target)])._repr_html_()
