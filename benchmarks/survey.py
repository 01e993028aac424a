"""Every public call and command, on a small and a large input, by how far it is from its floor.

A floor is the plainest work of the same size, timed in the same run. It is no target: the top of
the list is only where to look first. Calls run on one thread.
"""

import csv
import hashlib
import inspect
import json
import math
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Callable, Iterator
from contextlib import chdir
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

import bingo_fast as bf
from bingo_fast._cli import app
from exact import first_odds
from measure import Work, row, seconds, table, times

DATA = Path(__file__).resolve().parent.parent / "tests" / "data"
# The classes that only other calls make, and the server.
NOT_TIMED = {
    *("Referee.Prize", "Referee.Claim"),
    *("Audit", "BingoError", "Estimate", "Forecast", "JackpotOdds", "Pattern", "PayOdds"),
    *("Measurement", "PlayerOdds", "Report", "Season", "Simulation", "Verdict", "bingo-fast app"),
}
OPERATORS = {"__add__", "__and__", "__or__", "__getitem__", "__iter__"}
# A short call is repeated for about so many seconds.
PATIENCE = 0.03


class Size(NamedTuple):
    name: str
    cards: int
    games: int
    hall: int
    """The cards of the calls that do much for each: print it, design it, or make it an object."""
    nights: int
    variant: str
    """That of a single card and of patterns."""
    programme: str
    pay_table: str


SIZES = [
    Size("small", 60, 100, 12, 4, "30", "friday.toml", "ten-rows.toml"),
    Size("large", 50_000, 50_000, 600, 52, "75", "club.toml", "thirty-five-balls.toml"),
]


class Floor(NamedTuple):
    name: str
    work: Work


class Job(NamedTuple):
    name: str
    """The public name, and after a comma whatever tells it from another use."""
    work: Work
    floor: Floor


def _csv_rows(path: str) -> list[list[str]]:
    with open(path, newline="") as file:
        return list(csv.reader(file))


def _axes() -> object:
    from matplotlib.figure import Figure

    return Figure().subplots()


def _python(*arguments: str) -> None:
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, check=False)
    if done.returncode:
        raise SystemExit(f"{' '.join(arguments)} failed: {done.stderr or done.stdout}")


CALL = Floor("an empty Python call", lambda: None)
AXES = Floor("making empty axes", _axes)
STATES = Floor("`np.exp` of 16^5 states", partial(np.exp, np.linspace(-9, 0, 16**5)))


def calls(count: int) -> Floor:
    return Floor(f"{count:,} empty Python calls", lambda: [CALL.work() for _ in range(count)])


def hashing(cards: bf.CardSet) -> Floor:
    return Floor("hashing the cards' bytes", partial(hashlib.sha256, cards.numbers.tobytes()))


def playing(cards: bf.CardSet | int, games: int) -> Floor:
    work = partial(bf.simulate, cards, games, seed=1, threads=1)
    return Floor(f"`simulate` of {games:,} games", work)


def dumping(data: object) -> Floor:
    return Floor("`json.dumps` of the result", partial(json.dumps, data, default=str))


def parsing(path: str) -> Floor:
    """The standard library on the same file."""
    if path.endswith(".json"):
        return Floor("`json.loads` of the file", lambda: json.loads(Path(path).read_bytes()))
    if path.endswith(".toml"):
        return Floor("`tomllib` on the file", lambda: tomllib.loads(Path(path).read_text("utf-8")))
    return Floor("`csv.reader` on the file", partial(_csv_rows, path))


def writing(name: str, write: Callable[[str], object], path: str) -> Job:
    write(path)
    floor = partial(Path("copy").write_bytes, Path(path).read_bytes())
    return Job(name, partial(write, path), Floor("writing the same bytes", floor))


def one_card(size: Size) -> Iterator[Job]:
    cards = bf.CardSet.random(1, seed=1, variant=size.variant)
    numbers, balls, kind = cards.numbers[0].tolist(), cards.draw(1).tolist(), size.variant
    card, marked = cards[0], bf.BingoCard(numbers, variant=kind)
    marked.drawn(balls[:15])
    yield Job("BingoCard", partial(bf.BingoCard, numbers, variant=kind), CALL)
    yield Job("BingoCard.from_rows", partial(bf.BingoCard.from_rows, card.card, variant=kind), CALL)
    yield Job("BingoCard.drawn, a ball", partial(card.drawn, balls[0]), CALL)
    yield Job("BingoCard.drawn, a list", partial(card.drawn, balls), CALL)
    yield Job("BingoCard.reset", card.reset, CALL)
    for name in ("is_a_winner", "is_valid", "min_to_win"):
        yield Job(f"BingoCard.{name}", getattr(marked, name), CALL)
    for name in ("card", "taken"):
        yield Job(f"BingoCard.{name}", partial(getattr, marked, name), CALL)
    yield Job("BingoCard.report", lambda: str(marked.report()), dumping(marked.card))


def course(size: Size) -> Iterator[Job]:
    cards, balls = list(bf.CardSet.random(size.hall, seed=1)), bf.draw(1).tolist()

    def filled() -> bf.BingoSim:
        sim = bf.BingoSim(len(cards))
        for card in cards:
            card.reset()
            sim.add_card(card)
        return sim

    yield Job("BingoSim", partial(bf.BingoSim, len(cards)), CALL)
    yield Job("BingoSim.add_card", filled, calls(2 * len(cards)))
    yield Job(
        "BingoSim.simulate, with adding", lambda: filled().simulate(balls), calls(2 * len(cards))
    )
    yield Job(
        "BingoSim.show_cards_with_min", partial(filled().show_cards_with_min, 4), calls(len(cards))
    )
    game = bf.Bingo(1)
    yield Job("Bingo", partial(bf.Bingo, 1), CALL)
    yield Job("Bingo.shuffle", partial(game.shuffle, [*range(size.cards)]), calls(size.cards))
    yield writing("Bingo.write", game.write, "game.txt")
    game.read("game.txt")
    yield Job("Bingo.read", partial(game.read, "game.txt"), parsing("game.txt"))
    yield Job("Bingo.play_game", game.play_game, CALL)


def patterns(size: Size) -> Iterator[Job]:
    named = partial(bf.Pattern.named, variant=size.variant)
    line, corners = named("line"), named("corners")
    side = len(bf.CardSet.random(1, seed=1, variant=size.variant)[0].card)
    grid = "\n".join(marks.ljust(side, ".") for marks in ["XX", "X", *[""] * (side - 2)])
    drawn = partial(bf.Pattern.from_grid, grid, variant=size.variant)
    for name, work in {
        "named": partial(named, "line"),
        "names": partial(bf.Pattern.names, variant=size.variant),
        "parse": partial(bf.Pattern.parse, "line | corners", variant=size.variant),
        "from_grid": drawn,
        "from_shapes": partial(bf.Pattern.from_shapes, line.shapes, variant=size.variant),
        "anywhere": drawn().anywhere,
        "rotations": drawn().rotations,
        "at_least": partial(line.at_least, 3),
        "__or__": lambda: line | corners,
        "__and__": lambda: line & corners,
        "report": lambda: str(line.report()),
    }.items():
        yield Job(f"Pattern.{name}", work, CALL)


def card_sets(size: Size) -> Iterator[Job]:
    cards, hall = (bf.CardSet.random(count, seed=1) for count in (size.cards, size.hall))
    balls, ids, half = cards.draw(1), list(cards.ids), len(cards) // 2
    words, floor = [f"word {ball}" for ball in range(75)], hashing(cards)
    front, back = cards[:half], cards[half:]
    for name, work in {
        "CardSet": partial(bf.CardSet, cards.numbers),
        "CardSet, with ids": partial(bf.CardSet, cards.numbers, [f"A{id_}" for id_ in ids]),
        "CardSet.random": partial(bf.CardSet.random, len(cards), seed=1),
        "CardSet.deal": partial(bf.CardSet.deal, len(cards), seed=1),
        "CardSet.audit": cards.audit,
        "CardSet.select, a list": partial(cards.select, ids[::2]),
        "CardSet.select, a range": partial(cards.select, f"1-{half}"),
        "CardSet.__getitem__, a slice": lambda: cards[:half],
        "CardSet.__add__": lambda: front + back,
        "CardSet.grids": lambda: cards[:].grids,
        "CardSet.code": lambda: bf.CardSet(cards.numbers).code,
        "CardSet.report": lambda: str(cards.report()),
        "CardSet.verify": partial(cards.verify, ids[-1], balls[:30]),
        "CardSet.win_calls": partial(cards.win_calls, balls, threads=1),
        "CardSet.min_to_win": partial(cards.min_to_win, balls[:30], threads=1),
        "CardSet.winners": partial(cards.winners, balls, threads=1),
    }.items():
        yield Job(name, work, floor)
    yield Job("CardSet.index_of", partial(cards.index_of, ids[-1]), CALL)
    yield Job("CardSet.__getitem__, a card", lambda: cards[half], CALL)
    yield Job("CardSet.__iter__", partial(list, hall), calls(len(hall)))
    yield Job("CardSet.with_words", partial(cards.with_words, words), calls(75))
    yield Job(
        "CardSet.parse_calls", partial(cards.parse_calls, " ".join(map(str, balls))), calls(75)
    )
    yield Job(
        "CardSet.design", partial(bf.CardSet.design, size.hall // 3, seed=1), playing(hall, 10**5)
    )
    games = range(size.games)
    draws, played = cards.draw(1, games), playing(hall, size.games)
    copying = Floor("copying the draws", draws.copy)
    yield Job("draw", partial(bf.draw, 1, games, threads=1), copying)
    yield Job("CardSet.draw", partial(cards.draw, 1, games, threads=1), copying)
    yield Job("CardSet.winners, many draws", partial(hall.winners, draws, threads=1), played)
    yield from views(cards.audit())
    yield from views(cards.verify(ids[-1], balls[:30]))


def files(size: Size) -> Iterator[Job]:
    cards, hall = (bf.CardSet.random(count, seed=1) for count in (size.cards, size.hall))
    for kind in ("csv", "json"):
        yield writing(f"CardSet.write, {kind}", cards.write, path := f"cards.{kind}")
        yield Job(f"CardSet.read, {kind}", partial(bf.CardSet.read, path), parsing(path))
    for kind in ("csv", "xlsx", "html", "pdf"):
        yield writing(f"CardSet.write, a hall as {kind}", hall.write, f"hall.{kind}")
    yield Job(
        "CardSet.read, a hall as xlsx", partial(bf.CardSet.read, "hall.xlsx"), parsing("hall.csv")
    )
    yield Job("audit_files", partial(bf.audit_files, "cards.csv"), parsing("cards.csv"))
    for path, lines in {
        "calls.txt": bf.draw(1),
        "words.txt": [f"word {count}" for count in range(min(size.hall, 120))],
        "players.csv": ["Players", *(50 + night * 7 % 40 for night in range(size.hall))],
    }.items():
        Path(path).write_text("".join(f"{line}\n" for line in lines))
    for name, read, path in (
        ("read_calls", bf.read_calls, "calls.txt"),
        ("CardSet.read_calls", cards.read_calls, "calls.txt"),
        ("read_words", bf.read_words, "words.txt"),
        ("read_players", bf.read_players, "players.csv"),
    ):
        yield Job(name, partial(read, path), parsing(path))


def views(result: Any, figure: str = "mean_calls") -> Iterator[Job]:
    """The methods that results have in common. `figure` is one that has an interval."""
    kind, data = type(result).__name__, dumping(result.to_dict())
    common = {
        "to_dict": (result.to_dict, data),
        "report": (lambda: str(result.report()), data),
        "table": (lambda: [result.table(name) for name in result.TABLES], data),
        "plot": (lambda: result.plot(_axes()), AXES),
        "interval": (lambda: result.interval(figure), CALL),
        "expected_payout": (lambda: result.expected_payout(100, minimum=5), CALL),
        "reserve": (lambda: result.reserve(), CALL),
    }
    for name, (work, floor) in common.items():
        if hasattr(result, name):
            yield Job(f"{kind}.{name}", work, floor)
    for name in dir(result):
        if name.endswith("quantile") and not name.startswith("_"):
            yield Job(f"{kind}.{name}", partial(getattr(result, name), 0.9), CALL)


def odds(size: Size) -> Iterator[Job]:
    exact = bf.odds(size.cards)
    yield Job("odds, a first call", partial(first_odds, size.cards), STATES)
    yield Job("odds, another size", partial(bf.odds, size.cards), STATES)
    yield Job("Odds", partial(bf.Odds, size.cards), STATES)
    yield Job("Odds.winners_pmf", lambda: bf.odds(size.cards).winners_pmf, STATES)
    yield Job("Odds.player", partial(exact.player, 6), STATES)
    yield from views(exact)
    report = exact.report()
    yield Job("Report.page", report.page, dumping(exact.to_dict()))
    yield writing("Report.write", report.write, "report.html")
    jackpot = partial(bf.Jackpot, 500, 10, grows_by=20, extra_calls=1)
    life = jackpot().odds(exact)
    yield Job("Jackpot", jackpot, CALL)
    yield Job("Jackpot.odds", partial(jackpot().odds, exact), CALL)
    yield Job("JackpotOdds.chance_by", partial(life.chance_by, size.nights), CALL)
    yield from views(life)


def runs(size: Size) -> Iterator[Job]:
    cards = bf.CardSet.random(size.hall, seed=1)
    options = {"seed": 1, "threads": 1}
    simulate = partial(bf.simulate, games=size.games, **options)
    drawing = Floor("`draw` of the same games", partial(bf.draw, 1, range(size.games), threads=1))
    yield Job("simulate, a set", partial(simulate, cards), drawing)
    yield Job("simulate, new cards", partial(simulate, size.hall), drawing)
    run, more = (simulate(cards, keep_games=True, first_game=first) for first in (0, size.games))
    yield writing("Simulation.save", run.save, "run.json")
    yield Job("Simulation.load", partial(bf.Simulation.load, "run.json"), parsing("run.json"))
    yield Job(
        "Simulation.__add__", lambda: run + more, Floor("copying the games", run.game_calls.copy)
    )
    yield from views(run)
    estimate = partial(bf.estimate, cards, **options)
    yield Job("estimate", estimate, playing(cards, 10**5))
    yield from views(estimate())


def own_statistic(size: Size) -> Iterator[Job]:
    cards = bf.CardSet.random(size.hall, seed=1)
    games, played = (
        partial(bf.Games, cards, size.games, seed=1, threads=1),
        playing(cards, size.games),
    )
    yield Job("Games", games, CALL)
    yield Job("Games.cards", partial(games().with_cards(size.hall).cards, 0), calls(size.hall))
    yield Job("Games.with_cards", partial(games().with_cards, cards), CALL)
    yield Job("Games.calls", lambda: games().calls(), played)
    yield Job("Games.winners", games().winners, played)
    yield Job("Games.win_calls", games().win_calls, played)
    yield Job("Games.count", partial(games().count, away=1, upto=20), played)
    yield Job("Games.min_to_win", partial(games().min_to_win, upto=20), played)
    measure = partial(bf.measure, cards=cards, games=size.games, seed=1, threads=1)
    yield Job("measure", partial(measure, bf.Games.calls), played)
    named = measure(lambda games: {"calls": games.calls()})
    found, data = named["calls"], dumping(named.to_dict())
    yield Job("Measurement.__getitem__", lambda: named["calls"], CALL)
    yield Job("Measurement.__iter__", lambda: list(named), CALL)
    yield Job("Measurement.interval", found.interval, CALL)
    yield Job("Measurement.table", found.table, data)
    yield Job("Measurement.to_dict", found.to_dict, data)
    yield Job("Measurement.report", lambda: str(found.report()), data)
    yield Job("Measurement.plot", lambda: found.plot(_axes()), AXES)


def nights(size: Size) -> Iterator[Job]:
    path = str(DATA / "programmes" / size.programme)
    programme, stage = bf.Programme.read(path), bf.Stage("line", 50)
    tables, game = programme.to_dict(), bf.Game([stage])
    yield Job("Stage", partial(bf.Stage, "line", 50), CALL)
    yield Job("Game", partial(bf.Game, [stage]), CALL)
    yield Job("Pack", partial(bf.Pack, "Book", 8, cards=6), CALL)
    yield Job("Programme", partial(bf.Programme, [game] * size.nights), calls(size.nights))
    yield Job("split_prize", partial(bf.split_prize, 100, size.hall, round_up_to=0.5), CALL)
    yield Job("Programme.read", partial(bf.Programme.read, path), parsing(path))
    yield Job("Programme.from_dict", partial(bf.Programme.from_dict, tables), dumping(tables))
    yield Job("Programme.to_dict", programme.to_dict, dumping(tables))
    yield writing("Programme.write", programme.write, "programme.toml")

    # Its four games are all of 75 balls, so `simulate` of lines is a floor for them.
    friday = bf.Programme.read(DATA / "programmes/friday.toml")
    friday = bf.Programme.from_dict(friday.to_dict() | {"players": size.hall})
    friday.write("friday.toml")
    cards, options = bf.CardSet.random(size.hall, seed=1), {"seed": 1, "threads": 1}
    forecast = partial(friday.simulate, cards, size.games, **options)
    yield Job("Programme.simulate", forecast, playing(cards, 4 * size.games))
    yield from views(forecast(), "mean_payout")
    season = partial(friday.season, size.nights, seasons=100, **options)
    played = playing(size.hall, 4 * 100 * size.nights)
    yield Job("Programme.season", season, played)
    yield Job(
        "Programme.solve", partial(friday.solve, "price", nights=size.nights, **options), played
    )
    yield from views(season(), "mean_profit")


def real_night(size: Size) -> Iterator[Job]:
    friday = bf.Programme.read(DATA / "programmes/friday.toml")
    cards = bf.CardSet.random(size.hall, seed=1)
    games = [(cards.draw(1)[:30].tolist(), {})]
    referee = bf.Referee(friday, games, cards=cards)
    yield Job("Referee", partial(bf.Referee, friday, games, cards=cards), dumping(friday.to_dict()))
    yield Job("Referee.prizes", referee.prizes, CALL)
    yield Job("Referee.check", partial(referee.check, 1), CALL)
    yield Job("Referee.unclaimed", referee.unclaimed, hashing(cards))


def pays(size: Size) -> Iterator[Job]:
    path = str(DATA / "paytables" / size.pay_table)
    rows = [("line", 5 + at, 100 - at) for at in range(size.nights)]
    pay_table = bf.PayTable.read(path)
    yield Job("PayTable", partial(bf.PayTable, rows), calls(len(rows)))
    yield Job("PayTable.read", partial(bf.PayTable.read, path), parsing(path))
    yield Job("PayTable.odds", pay_table.odds, STATES)
    yield from views(pay_table.odds())


def commands(size: Size) -> Iterator[Job]:
    """They read the files that the groups before them wrote."""
    cards = bf.CardSet.read("cards.csv")
    won_at = cards.win_calls(cards.read_calls("calls.txt"))
    winner, called = cards.ids[won_at.argmin()], f"--calls calls.txt --upto {won_at.min()}"
    starting = Floor("starting Python and importing NumPy", partial(_python, "-c", "import numpy"))
    options = "--seed 1 --threads 1"
    Path("pays.toml").write_bytes((DATA / "paytables" / size.pay_table).read_bytes())
    for line in (
        f"simulate --set hall.csv --games {size.games} {options}",
        f"odds --cards {size.cards}",
        f"price friday.toml --nights {size.games} {options}",
        f"season friday.toml --nights {size.nights} --seasons 100 {options}",
        "pays pays.toml",
        f"deal {size.cards} -o dealt.csv --seed 1",
        "convert cards.csv -o converted.json",
        "audit cards.csv",
        "calls cards.csv --seed 1",
        f"winners cards.csv {called}",
        f"verify cards.csv {winner} {called}",
        "new-game new.txt --seed 1",
        "play game.txt",
        f"patterns line --variant {size.variant}",
    ):
        words = line.split()
        yield Job(f"bingo-fast {words[0]}", partial(_python, "-m", "bingo_fast", *words), starting)


GROUPS = (
    one_card,
    course,
    patterns,
    card_sets,
    files,
    odds,
    runs,
    own_statistic,
    nights,
    real_night,
    pays,
    commands,
)


def public_names() -> set[str]:
    """Functions, classes, their methods and the commands."""
    names = {f"bingo-fast {name}" for name in app.commands}
    for name in bf.__all__:
        if callable(thing := getattr(bf, name)):
            names.add(name)
        if inspect.isclass(thing) and not issubclass(thing, Exception):
            own = (it for it in dir(thing) if it in OPERATORS or not it.startswith("_"))
            names |= {f"{name}.{it}" for it in own if callable(getattr(thing, it))}
    return names


def least_seconds(work: Work) -> float:
    """For one call. A long one is made once, and a short one in batches."""
    if (once := seconds(work)) > 10 * PATIENCE:
        return once
    if (once := min(once, seconds(work))) > PATIENCE:
        return once
    batch = range(math.ceil(PATIENCE / 3 / max(once, 1e-7)))

    def repeat() -> None:
        for _ in batch:
            work()

    return min(seconds(repeat) for _ in range(3)) / len(batch)


def _time(took: float) -> str:
    for unit, scale in (("s", 1), ("ms", 1e-3), ("µs", 1e-6)):
        if took >= scale:
            return f"{took / scale:.1f} {unit}"
    return f"{took * 1e9:.0f} ns"


def survey() -> None:
    found, floors = [], dict[Floor, float]()
    for size in SIZES:
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            for job in (job for group in GROUPS for job in group(size)):
                if job.floor not in floors:
                    job.floor.work()  # It may have a library to import.
                    floors[job.floor] = least_seconds(job.floor.work)
                took, floor = least_seconds(job.work), floors[job.floor]
                found.append((took / floor, job.name, size.name, took, job.floor.name, floor))
    table("Every call against its floor", "Call", "Input", "Time", "Floor", "Its time", "Ratio")
    for ratio, name, size_name, took, floor_name, floor in sorted(found, reverse=True):
        call, comma, use = name.partition(",")
        row(f"`{call}`{comma}{use}", size_name, _time(took), floor_name, _time(floor), times(ratio))
    if missing := public_names() - NOT_TIMED - {name.partition(",")[0] for _, name, *_ in found}:
        raise SystemExit(f"the survey lacks {', '.join(sorted(missing))}")
