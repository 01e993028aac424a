"""Exact odds and runs of the variants other than 75-ball."""

import json
from math import comb

import numpy as np
import pytest

import bingo_fast as bf
from oracle import VARIANTS
from support import DATA

REFERENCE = json.loads((DATA / "variants.json").read_text("utf-8"))


@pytest.mark.parametrize("key", [key for key in REFERENCE if key.endswith(" cards")])
def test_square_cards_match_the_reference(key):
    variant, pattern, cards = key.removesuffix(" cards").split(", ")
    odds = bf.odds(int(cards), pattern=pattern, variant=variant)
    assert {name: getattr(odds, name) for name in REFERENCE[key]} == pytest.approx(
        REFERENCE[key], abs=1e-9
    )
    assert len(odds.pmf) == len(odds.cdf) == VARIANTS[variant][-1][-1] + 1
    assert odds.winners_pmf[2:].sum() == pytest.approx(odds.tie_probability, abs=1e-9)


def test_one_ticket_matches_the_reference():
    for pattern, mean in REFERENCE["90, one ticket, mean calls"].items():
        assert bf.odds(1, pattern=pattern, variant=90).mean_calls == pytest.approx(mean, abs=1e-9)
    house = bf.odds(1, pattern=bf.Pattern.named("full house", variant=90))
    assert house.cdf == pytest.approx(
        [comb(n, 15) / comb(90, 15) for n in range(91)], rel=1e-12, abs=0
    )
    assert bf.odds(1, pattern="early-five", variant=90).mean_calls == pytest.approx(5 * 91 / 16)


def test_published_figures():
    cdf = bf.odds(1, pattern="blackout", variant=30).cdf
    published = REFERENCE["published: 30, one card, blackout within 20, 22, 24 calls"]["values"]
    assert [f"{cdf[call]:.6f}" for call in (20, 22, 24)] == published
    published = REFERENCE["published: 90, one ticket, line within 50 calls"]["values"]
    assert [f"{bf.odds(1, variant=90).cdf[50]:.9f}"] == published


def test_more_tickets_point_to_estimate():
    with pytest.raises(bf.BingoError, match="use estimate"):
        bf.odds(2, variant=90)


@pytest.mark.parametrize("pattern", ["line", "double-line", "blackout"])
@pytest.mark.parametrize("variant", list(VARIANTS)[1:])
def test_new_cards_converge_to_the_odds(variant, pattern):
    cards, games = 1 if variant == "90" else 40, 100_000
    odds = bf.odds(cards, pattern=pattern, variant=variant)
    run = bf.simulate(cards, games, pattern=odds.pattern, seed=1)
    assert abs(run.mean_calls - odds.mean_calls) < 4 * odds.std_calls / games**0.5
    assert abs(run.tie_probability - odds.tie_probability) < 4 * 0.5 / games**0.5


@pytest.mark.parametrize("variant", list(VARIANTS)[1:])
def test_a_run_replays_saves_and_resumes(variant, tmp_path):
    cards, path = bf.CardSet.random(30, seed=1, variant=variant), tmp_path / "run.json"
    run = bf.simulate(cards, 200, pattern="corners", seed=2, keep_games=True)
    draws = [bf.draw(2, game, variant=variant) for game in range(200)]
    assert np.array_equal(run.game_calls, cards.win_calls(draws, pattern="corners").min(axis=1))
    run.save(path)
    assert bf.Simulation.load(path) == run
    assert [json.loads(path.read_text("utf-8"))[key] for key in ("version", "variant")] == [
        2,
        variant,
    ]
    assert (run.to_dict()["variant"], variant in str(run)) == (variant, True)
    path.unlink()
    bf.simulate(30, 100, seed=2, variant=variant, checkpoint=path)
    with pytest.raises(bf.BingoError, match="variants differ"):
        bf.simulate(30, 300, checkpoint=path)
    resumed = bf.simulate(30, 300, variant=variant, checkpoint=path)
    assert resumed == bf.simulate(30, 300, variant=variant, seed=2)
