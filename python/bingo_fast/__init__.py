"""True answers about bingo: exact odds, fast simulation, prize costs and printed cards.

>>> import bingo_fast as bf
>>> round(bf.odds(100).mean_calls, 2)  # The exact calls to the first line, among 100 cards.
16.15
>>> cards = bf.CardSet.random(500, seed=1)
>>> run = bf.simulate(cards, 1e6, seed=7)  # print(run) shows its figures and their margins.
>>> near = bf.measure(lambda games: games.count(away=1, upto=games.calls()), cards, 1e6)
>>> cards.verify(1, [5, 22, 47]).is_winner
False

Where to go next, with `help(bf.NAME)`:

    One card, or one game        BingoCard, BingoSim, Bingo
    Deal, print, read, check     CardSet, read_words, audit_files, split_prize
    How long is a game?          odds (exact), estimate (any cards), simulate (plays games)
    Any other statistic          measure, which gives your function batches of Games
    What wins                    Pattern, or pattern="full house" in most calls
    A night's or a year's money  Programme, made of Game, Stage, Pack and Jackpot
    Claims on a real night       Referee
    Fixed-odds bingo             PayTable

Most calls take `variant=`: 75 (the default), 90, 80, 30, or a grid such as "4x4 of 30". A bad value
raises `BingoError`. The command `bingo-fast --help` does the same jobs from a terminal, and
`bingo-fast app` in a browser.
"""

from ._base import boot as _boot  # noqa: F401  (It must load before NumPy.)

# isort: split
from . import _core
from ._base.variant import USUAL as _USUAL
from ._cards.audit import Audit, audit_files
from ._cards.card import BingoCard
from ._cards.card_set import CardSet
from ._cards.draws import draw
from ._cards.games import Games
from ._cards.pattern import Pattern
from ._cards.verdict import Verdict
from ._course.bingo import Bingo
from ._course.bingo_sim import BingoSim
from ._errors import BingoError
from ._files import read_calls, read_players, read_words
from ._nights.forecast import Forecast
from ._nights.game import Game
from ._nights.jackpot import Jackpot, JackpotOdds
from ._nights.prize import split_prize
from ._nights.programme import Programme
from ._nights.referee import Referee
from ._nights.sales import Pack
from ._nights.season import Season
from ._nights.stage import Stage
from ._pays.odds import PayOdds
from ._pays.table import PayTable
from ._report.report import Report
from ._results.estimate import Estimate
from ._results.measurement import Measurement
from ._results.odds import Odds, PlayerOdds, odds
from ._results.simulation import Simulation
from ._runs.estimate import estimate
from ._runs.measure import measure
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
    "Games",
    "Jackpot",
    "JackpotOdds",
    "Measurement",
    "Odds",
    "Pack",
    "Pattern",
    "PayOdds",
    "PayTable",
    "PlayerOdds",
    "Programme",
    "Referee",
    "Report",
    "Season",
    "Simulation",
    "Stage",
    "Verdict",
    "audit_files",
    "draw",
    "estimate",
    "measure",
    "odds",
    "read_calls",
    "read_players",
    "read_words",
    "simulate",
    "split_prize",
]
