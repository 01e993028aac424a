"""Pay tables, against brute force, published returns and simulation."""

import json
import pickle
import random
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest

import bingo_fast as bf
from bingo_fast import Pattern, PayTable
from support import DATA, is_stopped_by_ctrl_c

RIGHT = json.loads((DATA / "paytables.json").read_text("utf-8"))
TEN_ROWS = (DATA / "paytables/ten-rows.toml").read_text("utf-8")
NEVER_PAYS = pytest.mark.filterwarnings("ignore:.*never pays")
CELLS = Pattern.from_grid("X..../...../...../...../.....").anywhere()


@pytest.mark.parametrize("name", ["ten-rows.toml", "thirty-five-balls.toml"])
def test_the_reference_figures(name):
    data = PayTable.read(DATA / "paytables" / name).odds().to_dict()
    for key in ("probabilities", "return_to_player", "hit_frequency", "std"):
        assert data[key] == pytest.approx(RIGHT[name][key], rel=1e-12, abs=0)
    assert data["volatility_index"] == pytest.approx(1.645 * RIGHT[name]["std"])
    assert sum(data["rows"]["contribution"]) == pytest.approx(data["return_to_player"])


def test_the_published_returns():
    for within, pays, right in RIGHT["published"]["30-ball blackout, as [within, pays, return]"]:
        odds = PayTable([("blackout", within, pays)], variant=30).odds()
        assert round(odds.return_to_player, 6) == right


def brute_force(rows):
    """Follows every marking of a 3 x 3 card, and the best row so far, through 30 calls."""
    ranked = sorted(range(len(rows)), key=lambda at: -rows[at][2])
    met = [{m for m in range(512) if any(s & m == s for s in rows[at][0].shapes)} for at in ranked]
    states, draws = Counter({(0, len(rows)): 1}), 1
    for call in range(1, 31):
        draws, after = draws * (31 - call), Counter()
        for (marks, best), ways in states.items():
            open_cells = [1 << cell for cell in range(9) if not marks >> cell & 1]
            misses = 31 - call - len(open_cells)
            for now, balls in [(marks, misses), *((marks | cell, 1) for cell in open_cells)]:
                ranks = (k for k in range(best) if call <= rows[ranked[k]][1] and now in met[k])
                after[now, next(ranks, best)] += ways * balls
        states = +after
    return [Fraction(states[511, ranked.index(at)], draws) for at in range(len(rows))]


@NEVER_PAYS
@pytest.mark.parametrize("seed", range(8))
def test_random_tables_match_brute_force(seed):
    choose = random.Random(seed)
    cells = Pattern.from_grid("X../.../...", variant=30).anywhere()
    names = ["line", "double-line", "corners", "x", "blackout", "crazy l", "postage stamp"]
    patterns = [Pattern.named(name, variant=30) for name in names]
    patterns += [cells.at_least(n) for n in (1, 3, 4, 5, 7)]
    rows = [
        (choose.choice(patterns), choose.randint(2, 30), choose.randint(0, 6)) for _ in range(7)
    ]
    rows[seed % 7] = cells.at_least(4), 9, 4  # It has enough shapes for the table of all markings.
    odds, right = PayTable(rows, variant=30).odds(), brute_force(rows)
    assert odds.probabilities.tolist() == pytest.approx(right, rel=1e-14, abs=0)
    mean = sum(chance * row[2] for chance, row in zip(right, rows, strict=True))
    square = sum(chance * row[2] ** 2 for chance, row in zip(right, rows, strict=True))
    hits = sum(chance for chance, row in zip(right, rows, strict=True) if row[2])
    assert (odds.return_to_player, odds.hit_frequency) == pytest.approx((mean, hits), rel=1e-13)
    assert odds.std**2 == pytest.approx(square - mean**2, rel=1e-12)


@pytest.mark.parametrize("variant", ["75", "75-no-free", "80", "30", "90"])
def test_the_rows_that_pay_in_played_games(variant):
    draw, count = bf.draw(1, variant=variant), 200_000
    third, many = len(draw) // 3, "early-five" if variant == "90" else "double-line"
    rows = [("line", third, 9), (many, third - 1, 12), ("corners", 2 * third, 2)]
    rows += [("two lines", 2 * third, 3), ("blackout", len(draw) - 2, 5)]
    odds = PayTable(rows, variant=variant).odds()
    # Four cards share each draw, so the bound counts only the draws.
    cards, paid = bf.CardSet.random(20, seed=1, variant=variant)[::6], Counter()
    draws = np.argsort(np.random.default_rng(1).random((count // 4, len(draw))), axis=1) + 1
    pays = [(cards.win_calls(draws, pattern=p) <= within) * pay for p, within, pay in rows]
    paid.update(np.max(pays, axis=0).ravel().tolist())
    for (*_, pay), chance in zip(rows, odds.probabilities, strict=True):
        assert abs(paid[pay] / count - chance) < 4 * (chance / (count // 4)) ** 0.5


def test_one_row_is_the_odds_of_one_card():
    for name, within, variant in [("triple-line", 20, 75), ("early-five", 6, 90), ("x", 9, 80)]:
        [chance] = PayTable([(name, within, 1)], variant=variant).odds().probabilities
        assert chance == pytest.approx(
            bf.odds(1, pattern=name, variant=variant).cdf[within], rel=1e-9, abs=0
        )


@NEVER_PAYS
def test_thirty_rows_of_different_shapes_and_calls_fit():
    names = bf.Pattern.names()[:30]
    rows = [(name, 20 + 7 * at % 30, 1 + 11 * at % 30) for at, name in enumerate(names)]
    odds = PayTable(rows).odds()
    assert odds.hit_frequency == pytest.approx(odds.probabilities.sum())
    assert odds.hit_frequency >= max(bf.odds(1, pattern=name).cdf[t] for name, t, _ in rows[:3])


def test_too_much_work_is_refused():
    with pytest.raises(bf.BingoError, match="limit of work"):
        PayTable([(CELLS, 40, 1)]).odds()


def test_ctrl_c_stops_it():
    table = f"table = bf.PayTable([(bf.Pattern.from_shapes({CELLS.shapes}).at_least(3), 30, 1)])"
    assert is_stopped_by_ctrl_c("table.odds()", table)


@pytest.mark.parametrize(
    ("row", "cause"),
    [(("x", 30, 2), "so is a row that pays more"), (("x", 7, 9), "takes at least 8 calls")],
)
def test_a_row_that_never_pays_gets_a_warning(row, cause):
    with pytest.warns(UserWarning, match=rf"row 2 \(x within {row[1]}\) never pays: .*{cause}"):
        odds = PayTable([("diagonal", 30, 2), row]).odds()
    assert odds.probabilities[1] == 0
    assert "never" in str(odds)


def test_copies_and_reports():
    odds = PayTable([("Full House", 60, 2.5)], variant="tambola", name="<b>\x1b").odds()
    copy = pickle.loads(pickle.dumps(odds))
    assert ({copy, odds}, copy.to_dict(), str(copy)) == ({odds}, odds.to_dict(), str(odds))
    assert odds.table("rows")["pattern"].tolist() == ["blackout"]
    assert "Full House" in str(odds)
    assert "\x1b" not in str(odds)
    assert "&lt;b&gt;" in odds._repr_html_()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"frame"', '"farme"', "row 3: .*did you mean frame"),
        ("within = 45", "within = 76", "row 3: within: it must be from 1 to the limit of 75 balls"),
        ("within = 45", "within = 4.5", "row 3: within: it must be an integer"),
        ("within = 45, ", "", "row 3: within: it is missing"),
        ("pays = 400", "pay = 400", "row 3: unknown key 'pay'; the nearest is 'pays'"),
        ("pays = 400", "pays = -4", "row 3: pays: it must be finite and not negative"),
        ("pays = 400", 'pays = "400"', "row 3: pays: it must be a number"),
        ("pays = 400", "pays = 1,000", "line 5: not valid TOML"),
        ('"frame"', "5", "row 3: pattern: it must be"),
        ('name = "Ten rows"', "variant = 90", "row 3: pattern: 'frame' is a pattern of"),
        (TEN_ROWS, "", "rows: it is missing"),
        (TEN_ROWS, "rows = []", "from 1 row"),
        (TEN_ROWS, "rows = [5]", "not a list of tables"),
    ],
    ids=range(13),
)
def test_errors_name_the_file_row_and_cause(write, old, new, cause):
    with pytest.raises(bf.BingoError, match=f"pays.toml[:,] .*{cause}"):
        PayTable.read(write(TEN_ROWS.replace(old, new), "pays.toml"))


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([("x", 9, 1)] * 201, "limit of 200 rows"),
        ([("x", 9)], r"row 1: it must be \(pattern, within, pays\)"),
        ([(Pattern.named("x", variant=80), 9, 1)], "row 1: pattern: the variants differ"),
    ],
)
def test_bad_rows(rows, cause):
    with pytest.raises(bf.BingoError, match=cause):
        PayTable(rows)
