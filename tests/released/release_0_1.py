"""What release 0.1 stored and played: 75-ball cards, runs and game files."""

import bingo_fast as bf
from released.record import digest

IDS = ["0007", "=1+1", "é漢", "a,b", " x ", "1e3", "1-2", "'7"]
CARD_FILES = ["cards.csv", "cards.tsv", "cards.txt", "cards.json", "cards.xlsx"]
CUSTOM = "XX.../XX.../..X../...X./....X|corners"
PATTERNS = ["line", "row", "corners", "double-line", "six-pack", "frame", "blackout", CUSTOM]


def run_digest(cards, games, pattern):
    run = bf.simulate(cards, games, pattern=pattern, seed=7, first_game=1000, keep_games=True)
    return digest(run.counts, run.wins, run.shares, run.game_calls, run.game_winners)


def digests():
    """Seeded results. The long line games in large halls are played by the lookup."""
    found = {"draws": digest(*(bf.draw(2**64 - 1, game) for game in (0, 63, 64, 10**15 - 1)))}
    for count, games in ((1, 5000), (100, 20_000), (1000, 20_000), (20_000, 3000)):
        cards = bf.CardSet.random(count, seed=count)
        found[f"{count} cards"] = digest(cards.numbers)
        found |= {f"{count} cards, {name}": run_digest(cards, games, name) for name in PATTERNS}
    for name in ("line", "hardway"):
        found[f"lookup, {name}"] = run_digest(bf.CardSet.random(50_000, seed=1), 50_000, name)
    for count in (1, 300):
        found |= {f"{count} new cards, {name}": run_digest(count, 1000, name) for name in PATTERNS}
    items = list(range(50))
    bf.Bingo(3).shuffle(items)
    return found | {"shuffle": digest(items)}


def cards():
    return bf.CardSet(bf.CardSet.random(len(IDS), seed=1), IDS)


def kept_run():
    return bf.simulate(cards(), 40, pattern=CUSTOM, seed=5, first_game=70, keep_games=True)


def objects(folder):
    """One of each public class, and more where a class has several kinds of state."""
    card, sim, game = cards()[0], bf.BingoSim(3), bf.Bingo(9)
    card.drawn(range(1, 30))
    sim.add_card(cards()[1])
    sim.simulate(bf.draw(1)[:12])
    game.read(folder / "game.txt")
    game.shuffle([1, 2])
    return {
        "Audit": bf.CardSet([card, card, cards()[1]], ["a", "b", "a"]).audit(pattern="row"),
        "Bingo": game,
        "BingoCard": card,
        "BingoError": bf.BingoError("two faults", ["one", "two"]),
        "BingoSim": sim,
        "CardSet": cards(),
        "CardSet with default ids": bf.CardSet.random(3, seed=2),
        "Odds": bf.odds(20, pattern="x"),
        "Pattern": bf.Pattern.from_grid("...../.XX../.XX../...../.....").rotations().at_least(2),
        "PlayerOdds": bf.odds(20).player(3),
        "Simulation": kept_run(),
        "Simulation of new cards": bf.simulate(5, 100, seed=1),
        "Verdict": cards().verify("0007", bf.draw(4)[:50]),
    }


def write_files(folder):
    for name in CARD_FILES:
        cards().write(folder / name)
    kept_run().save(folder / "run.json")
    bf.simulate(cards(), 1000, pattern="double-line", seed=6, checkpoint=folder / "checkpoint.json")
    bf.Bingo(9).write(folder / "game.txt")
