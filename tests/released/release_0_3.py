"""What release 0.3 added: any grid, words, estimates, seasons and pay tables."""

import shutil
import subprocess

import bingo_fast as bf
from released.record import digest
from released.release_0_1 import run_digest
from released.release_0_2 import CHECKPOINT, kept_run, printable
from support import COMMAND, DATA

VARIANTS = ["2x2 of 4", "2x5 of 120", "4x4 of 30", "5x5 of 54 free"]
POOLED = "4x4 of 30"
CARD_FILES = [
    (variant, has_words, kind)
    for variant, has_words in ((POOLED, False), ("3x3 of 12 free", True), ("75", True))
    for kind in ("csv", "tsv", "json", "xlsx", "pdf", "html")
]
WORDS = ["=1+1", "007", "salt, pepper", 'a "b"', "<b>", "FREE", "crème"]
PROGRAMMES = ["charity.toml", "club.toml", "tambola.toml"]
PAY_TABLE = "ten-rows.toml"
# What `calls CARDS --seed 4` printed, which hosts keep as the log of a game.
CALL_LISTS = {
    f"calls-{name}.{kind}": (f"{name}.json", form)
    for name in ("cards-4x4-of-30", "words-75")
    for kind, form in (("txt", "table"), ("csv", "csv"), ("json", "json"))
}


def cards(variant, has_words, kind="json"):
    plain = printable(variant, kind)
    words = [*WORDS, *(f"word {n}" for n in range(75))][: plain.never - 1]
    return plain.with_words(words, ["", *words[:-1]]) if has_words else plain


def name_of(variant, has_words, kind):
    return f"{'words' if has_words else 'cards'}-{variant.replace(' ', '-')}.{kind}"


def digests():
    found = {}
    for variant in VARIANTS:
        draws = (bf.draw(2**64 - 1, game, variant=variant) for game in (0, 63, 64, 10**15 - 1))
        found[f"{variant}: draws"] = digest(*draws)
        fixed = bf.CardSet.random(300, seed=1, variant=variant)
        found[f"{variant}: cards"] = digest(fixed.grids, fixed.code)
        for name in ("line", "full house"):
            pattern = bf.Pattern.named(name, variant=variant)
            found[f"{variant}: {name}"] = run_digest(fixed, 1000, pattern)
            found[f"{variant}: 20 new cards, {name}"] = run_digest(20, 300, pattern)
    stages = [bf.Stage("line", 10), bf.Stage("corners", 5), bf.Stage("x", 3)]
    second = [bf.Stage("blackout", 20), bf.Stage("blackout", 7, next_winner=True)]
    night = bf.Programme([bf.Game(stages, together=True, repeat=2), second], variant=POOLED)
    for name, hall in (("new", 9), ("fixed", bf.CardSet.random(90, seed=1, variant=POOLED))):
        forecast = night.simulate(hall, 300, seed=7, keep_nights=True)
        found[f"nights of {name} cards"] = digest(forecast.night_payouts, forecast.night_calls)
    return found


def objects(folder):
    worded, table = cards("3x3 of 12 free", True), bf.PayTable.read(folder / PAY_TABLE)
    files = {name: bf.Programme.read(folder / name) for name in PROGRAMMES}
    return {
        "Audit": worded.audit(),
        "BingoCard": worded[0],
        "CardSet": cards(POOLED, False),
        "CardSet with words": worded,
        "Estimate": bf.estimate(12, variant=90, precision=0.1, seed=1),
        "Game": bf.Game([bf.Stage("line", "5%", at_least=4)], name="Quick", repeat=2),
        "Odds": bf.odds(20, variant=POOLED),
        "Pack": bf.Pack("Book", 5, cards=6, per_player=2),
        "Pattern": bf.Pattern.named("corners", variant=POOLED),
        "PayOdds": table.odds(),
        "PayTable": table,
        "Season": files["club.toml"].season(4, seasons=30, seed=1),
        "Simulation": kept_run(POOLED),
        "Verdict": worded.verify("0007", WORDS[:4]),
        **files,
    }


def write_files(folder):
    for variant, has_words, kind in CARD_FILES:
        options = {"caller_sheet": True} if kind in ("pdf", "html") else {}
        cards(variant, has_words, kind).write(folder / name_of(variant, has_words, kind), **options)
    kept_run(POOLED).save(folder / "run.json")
    path = folder / "checkpoint.json"
    bf.simulate(**CHECKPOINT, games=500, variant=POOLED, seed=6, checkpoint=path)
    for name in PROGRAMMES:
        shutil.copy(DATA / "programmes" / name, folder)
    shutil.copy(DATA / "paytables" / PAY_TABLE, folder)
    for name, (source, form) in CALL_LISTS.items():
        command = [*COMMAND, "calls", folder / source, "--seed", "4", "--format", form]
        (folder / name).write_bytes(subprocess.check_output(command))
