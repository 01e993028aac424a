"""What release 0.4 added: books, written programmes, the app's state, and more of a budget."""

import json
import subprocess
import tomllib
from contextlib import chdir
from tempfile import TemporaryDirectory

import bingo_fast as bf
from released.record import digest
from released.release_0_2 import printable
from released.release_0_3 import cards
from support import COMMAND, DATA, ROOT

BOOKS = [(variant, kind) for variant in ("75", "90", "words") for kind in ("html", "pdf")]
PROGRAMMES = {
    "club.toml": DATA / "programmes/club.toml",
    "one-year.toml": ROOT / "examples/one-year.toml",
    "tambola.toml": DATA / "programmes/tambola.toml",
    "two-books.toml": DATA / "programmes/two-books.toml",
}
"""Each was read from there, and written again."""
CALL_LISTS = ["calls.txt", "calls.csv", "calls.json"]
"""What `calls book-words.html --seed 4 -o FILE` wrote."""
CALLS = [3, 1, 12, 7, 5]
"""Those of the app's game."""


def book(variant, kind):
    return cards("3x3 of 12 free", True, kind) if variant == "words" else printable(variant, kind)


def programme():
    """With every key, and a pattern that has no name."""
    now = {"amount": 410, "within": 53, "night": 2}
    pot = bf.Jackpot(50, 44, grows_by=40, extra_calls=1, cap=900, must_go=9, on_top=True, now=now)
    packs = [bf.Pack("Book", 8, cards=3, per_player=1.5), bf.Pack("Flyer", 2), bf.Pack("Tea", 1)]
    drawn = "XX.../XX.../...../...../....X"
    steps = [
        bf.Stage("crazy t", {"players": {0: 10, 30: "5%"}}, at_least=8, at_most=60),
        bf.Stage(drawn, {"calls": {30: 40, 75: 5}}, gift="Hamper"),
    ]
    houses = [bf.Stage("blackout", 20, jackpot=pot), bf.Stage("blackout", 7, next_winner=True)]
    games = [
        bf.Game(steps, name="Pages", pack=["Book", "Tea"], repeat=2, together=True),
        bf.Game(houses, name="Flyer", pack="Flyer", pre_called=30),
    ]
    costs = {"costs": 40, "costs_per_player": 0.5, "levy": "3%", "payout_cap": "80%"}
    pace = {"seconds_per_call": 5, "seconds_per_stage": 30, "break_minutes": 10}
    hot_ball = bf.Jackpot(20, grows_by=5, cap=80)
    return bf.Programme(
        games, name="Été", players=[20, 35], packs=packs, hot_ball=hot_ball, **costs, **pace
    )


def single_nights():
    pot = bf.Jackpot(100, 58, grows_by=10, must_go=6)
    house = bf.Game([bf.Stage("blackout", "40%", jackpot=pot)], pre_called=50)
    return bf.Programme([bf.Game([bf.Stage("line", 5)], repeat=2), house], price=2, levy="5%")


def digests():
    found = {}
    for variant, pattern in (("75", "line"), ("30", "blackout"), ("2x2 of 9", "row")):
        dealt = bf.CardSet.deal(120, pattern=pattern, seed=3, variant=variant)
        found[f"{variant}: dealt"] = digest(dealt.grids, dealt.passed_over)
        draws = dealt.draw(5, range(70, 370, 3))
        found[f"{variant}: many draws"] = digest(draws, *dealt.winners(draws, places=2).values())
    for name, hall in (("new", 9), ("fixed", bf.CardSet.random(90, seed=1))):
        forecast = single_nights().simulate(hall, 300, seed=7, keep_nights=True)
        found[f"nights of {name} cards"] = digest(forecast.night_payouts, forecast.night_calls)
    return found


def objects(folder):
    sold = bf.CardSet.random(30, seed=1).select("3-9, 20")
    files = {name: bf.Programme.read(folder / name) for name in PROGRAMMES}
    return {
        "BingoError": bf.BingoError("night.toml: game 2: a mistake"),
        "CardSet that was sold": sold,
        "Forecast": single_nights().simulate(12, 40, seed=3, keep_nights=True),
        "Game": bf.Game([bf.Stage("line", gift="Wine")], pack=["A", "B"], pre_called=9),
        "Jackpot": bf.Jackpot(5, 40, must_go=3, on_top=True, now={"night": 2}),
        "Pattern": bf.Pattern.parse("crazy t & 4 corners"),
        "Programme": programme(),
        "Season": programme().season(4, seasons=40, seed=1),
        "Season of a pot that sales feed": files["club.toml"].season(30, seasons=30, seed=1),
        "Verdict": sold.verify(20, bf.draw(4)[:60]),
        **files,
    }


def write_files(folder):
    for variant, kind in BOOKS:
        book(variant, kind).write(folder / f"book-{variant}.{kind}", title="Fair <b>", games=3)
    programme().write(folder / "every-key.toml")
    for name, source in PROGRAMMES.items():
        bf.Programme.read(source).write(folder / name)
    for name in CALL_LISTS:
        command = ["calls", folder / "book-words.html", "--seed", "4", "-o", folder / name]
        subprocess.run([*COMMAND, *command], check=True)
    _write_the_apps_state(folder / "app")


def _write_the_apps_state(folder):
    """As its pages leave it, with the log that they offer and the code of the order's cards."""
    from bingo_fast._app import budget, dealing, game, store

    kept = store.Store(folder, print)
    words = "".join(f"word {n},clue {n}\n" for n in range(1, 13))
    upload = "list.csv", f"Word,Clue\n{words}".encode()
    order = dealing.Order(count=8, title="Fair <b>", upload=upload, games=2, salt="5a17")
    with TemporaryDirectory() as scratch, chdir(scratch):
        dealt = dealing.dealt(order)
    prizes = [
        game.Prize(pattern="line", amount=7.5, winners=["2"], awarded_on=4),
        game.Prize(pattern="full house", amount=20),
    ]
    about = {"variant": dealt.variant, "cards": kept.keep_cards(dealt), "sold": "1-6"}
    played = game.Game(**about, prizes=prizes, round_up_to=0.5, calls=CALLS, answered=5, seed=9)
    tables = tomllib.loads((folder.parent / "every-key.toml").read_text("utf-8"))
    for state in (order, played, budget.Budget(programme=tables, nights=26)):
        kept.save(state)
    (folder.parent / "app-log.csv").write_bytes(played.log(dealt.words))
    (folder.parent / "app-order.json").write_text(json.dumps({"code": dealt.code}))
