"""What release 0.2 added: the other variants, sheets, programmes and jackpots."""

import shutil

import bingo_fast as bf
from released.record import digest
from released.release_0_1 import IDS, run_digest
from support import DATA

VARIANTS = ["75-no-free", "80", "30", "90"]
SHEETS = ["pdf", "html"]
CARD_FILES = [
    *(("75", kind) for kind in SHEETS),
    *((variant, kind) for variant in VARIANTS for kind in ["csv", "tsv", "json", "xlsx", *SHEETS]),
]
PROGRAMMES = ["friday.toml", "ninety.toml"]
PATTERNS = ["line", "corners", "two lines", "full house"]
CHECKPOINT = {"pattern": "double-line", "cards": 7}


def cards(variant):
    return bf.CardSet(bf.CardSet.random(len(IDS), seed=1, variant=variant), IDS)


def kept_run(variant):
    options = {"pattern": "2 of row|corners", "seed": 5, "first_game": 70, "keep_games": True}
    return bf.simulate(cards(variant), 40, **options)


def programme(variant):
    """Stages that hold each other up, a pattern under two names, and jackpots of both kinds."""
    balls = len(bf.draw(0, variant=variant))
    growing = bf.Jackpot(100.01, balls * 3 // 4, grows_by=7.5, extra_calls=1, cap=140)
    games = {
        "Warm-up": [bf.Stage("corners", 10.1), bf.Stage("one line", 7), bf.Stage("2 of row")],
        "=Last <b>": [bf.Stage("full house", 33.33, jackpot=growing)],
        "Extra": [bf.Stage("coverall", 20, jackpot=bf.Jackpot(500, balls * 4 // 5))],
    }
    money = {"price": 2.1, "costs": 20, "minimum": 3, "round_up_to": 0.35}
    return bf.Programme(games, name="Été", variant=variant, seconds_per_call=9, **money)


def _nights(night, hall):
    forecast = night.simulate(hall, 700, seed=7, keep_nights=True)
    stages = forecast.table("stages")
    if "/" in stages["pattern"][2]:
        stages["pattern"][2] = "2 of row"  # Release 0.2 had this for its grids.
    return digest(forecast.night_payouts, forecast.night_calls, *stages.values())


def digests():
    found = {}
    for variant in VARIANTS:
        draws = (bf.draw(2**64 - 1, game, variant=variant) for game in (0, 63, 64, 10**15 - 1))
        found[f"{variant}: draws"] = digest(*draws)
        for count in (1, 100, 2000):
            fixed = bf.CardSet.random(count, seed=count, variant=variant)
            found[f"{variant}: {count} cards"] = digest(fixed.grids, fixed.code)
            for name in PATTERNS:
                found[f"{variant}: {count} cards, {name}"] = run_digest(fixed, 3000, name)
        for name in PATTERNS:
            pattern = bf.Pattern.named(name, variant=variant)
            found[f"{variant}: 20 new cards, {name}"] = run_digest(20, 300, pattern)
    for variant in ["75", *VARIANTS]:
        fixed = bf.CardSet.random(300, seed=1, variant=variant)
        found[f"{variant}: nights"] = _nights(programme(variant), fixed)
        found[f"{variant}: nights of new cards"] = _nights(programme(variant), 9)
    return found


def objects(folder):
    tickets, night = cards("90"), programme("75")
    ticket, jackpot = tickets[0], night.games[1].stages[0].jackpot
    ticket.drawn(range(1, 45))
    grid = cards("80").grids[0]
    files = {name: bf.Programme.read(folder / name) for name in PROGRAMMES}
    return {
        "Audit of tickets": tickets.audit(pattern="full house"),
        "Audit with twins": bf.CardSet([grid, grid[::-1]]).audit(),
        "BingoCard": ticket,
        "CardSet": tickets,
        "Forecast": night.simulate(bf.CardSet.random(40, seed=1), 60, seed=2, keep_nights=True),
        "Forecast of new cards": programme("30").simulate(9, 60, seed=2),
        "Jackpot": jackpot,
        "JackpotOdds": jackpot.odds(bf.odds(50, pattern="blackout")),
        "JackpotOdds of a run": jackpot.odds(bf.simulate(50, 500, pattern="blackout", seed=1)),
        "Odds": bf.odds(20, pattern="x", variant=30),
        "Pattern": bf.Pattern.named("2 of row", variant=80),
        "PlayerOdds": bf.odds(20, variant=80).player(3),
        "Programme": night,
        "Programme without names": bf.Programme([[bf.Stage("x", 5)], [bf.Stage("kite")]]),
        "Simulation": kept_run("90"),
        "Stage": bf.Stage("full house", 5, jackpot=jackpot),
        "Stage of a programme": bf.Stage(bf.Pattern.named("2 of row")),
        "Verdict": tickets.verify("0007", bf.draw(4, variant=90)[:70]),
        **files,
        **{f"Forecast of {name}": each.simulate(12, 40, seed=3) for name, each in files.items()},
    }


def write_files(folder):
    for variant, kind in CARD_FILES:
        options = {"title": "Fair <b>", "caller_sheet": True} if kind in SHEETS else {}
        printable(variant, kind).write(folder / f"cards-{variant}.{kind}", **options)
    for variant in VARIANTS:
        kept_run(variant).save(folder / f"run-{variant}.json")
        path = folder / f"checkpoint-{variant}.json"
        bf.simulate(**CHECKPOINT, games=500, variant=variant, seed=6, checkpoint=path)
    for name in PROGRAMMES:
        shutil.copy(DATA / "programmes" / name, folder)


def printable(variant, kind):
    """The cards of a file. A PDF's own font lacks one character of the ids."""
    ids = [one.replace("漢", "") for one in IDS] if kind == "pdf" else IDS
    return bf.CardSet(cards(variant), ids)
