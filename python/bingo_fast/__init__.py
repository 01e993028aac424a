"""Exact odds, fast simulation and card-set audits for bingo."""

from ._base import boot as _boot  # noqa: F401  (It must load before NumPy.)

# isort: split
from . import _core
from ._base.variant import USUAL as _USUAL
from ._cards.audit import Audit, audit_files
from ._cards.card import BingoCard
from ._cards.card_set import CardSet
from ._cards.draws import draw
from ._cards.pattern import Pattern
from ._cards.verdict import Verdict
from ._course.bingo import Bingo
from ._course.bingo_sim import BingoSim
from ._errors import BingoError
from ._files import read_calls, read_words
from ._nights.forecast import Forecast
from ._nights.game import Game
from ._nights.jackpot import Jackpot, JackpotOdds
from ._nights.programme import Programme
from ._nights.sales import Pack
from ._nights.season import Season
from ._nights.stage import Stage
from ._pays.odds import PayOdds
from ._pays.table import PayTable
from ._report.report import Report
from ._results.estimate import Estimate
from ._results.odds import Odds, PlayerOdds, odds
from ._results.simulation import Simulation
from ._runs.estimate import estimate
from ._runs.simulate import simulate

__version__: str = _core.VERSION

NEVER: int = _USUAL.never
"""The winning call of a 75-ball card that does not win. For any variant, see `CardSet.never`."""

__all__ = [
    "NEVER",
    "Audit",
    "Bingo",
    "BingoCard",
    "BingoError",
    "BingoSim",
    "CardSet",
    "Estimate",
    "Forecast",
    "Game",
    "Jackpot",
    "JackpotOdds",
    "Odds",
    "Pack",
    "Pattern",
    "PayOdds",
    "PayTable",
    "PlayerOdds",
    "Programme",
    "Report",
    "Season",
    "Simulation",
    "Stage",
    "Verdict",
    "audit_files",
    "draw",
    "estimate",
    "odds",
    "read_calls",
    "read_words",
    "simulate",
]
