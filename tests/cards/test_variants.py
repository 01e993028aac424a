"""Cards, sets and patterns of the variants other than 75-ball."""

import pickle

import numpy as np
import pytest

import bingo_fast as bf
import oracle
from oracle import VARIANTS

TICKET = [
    [0, 12, 0, 0, 47, 51, 61, 0, 90],
    [1, 18, 0, 37, 0, 56, 63, 0, 0],
    [0, 19, 21, 0, 0, 58, 64, 75, 0],
]
each_variant = pytest.mark.parametrize("variant", VARIANTS)


@each_variant
def test_a_set_in_every_form(variant):
    cards, columns = bf.CardSet.random(70, seed=1, variant=variant), VARIANTS[variant]
    grids = cards.grids
    assert (cards.variant, cards.never, grids.dtype) == (variant, columns[-1][-1] + 1, np.int16)
    for at, balls in enumerate(columns):
        assert set(grids[:, :, at].flat) - {0} == set(balls)
    in_order = grids if variant == "90" else grids.transpose(0, 2, 1)
    assert np.array_equal(in_order[in_order > 0], cards.numbers.ravel())
    for form in (cards, grids, grids.tolist(), cards.numbers, list(cards)):
        assert bf.CardSet(form) == bf.CardSet(form, variant=variant) == cards
    assert pickle.loads(pickle.dumps(cards))[3:9] == cards[3:9]
    with pytest.raises(ValueError, match="read-only"):
        grids[0, 0, 0] = 1


@each_variant
def test_one_card(variant):
    cards = bf.CardSet.random(1, seed=2, variant=variant)
    card = bf.BingoCard.from_rows(cards.grids[0], variant=variant)
    assert card.card == eval(repr(card), vars(bf)).card == tuple(map(tuple, cards.grids[0]))
    called = bf.draw(1, variant=variant)[: cards.never // 2]
    card.drawn(called)
    card = pickle.loads(pickle.dumps(card))
    assert np.array_equal(card.taken, np.isin(card.card, [*called, *[0] * (variant == "75")]))
    lines = oracle.lines_of(cards.grids[0], variant)
    assert card.min_to_win() == min(len(line - {*called}) for line in lines)
    assert (card.variant, card.is_valid(), card.is_a_winner()) == (
        variant,
        True,
        not card.min_to_win(),
    )


def test_a_ticket_is_shown_with_its_blanks():
    ticket = bf.BingoCard.from_rows(TICKET, variant=90)
    ticket.drawn([12, 90])
    assert str(ticket).splitlines()[0] == " --  [12]  --   --   47   51   61   --  [90] "
    assert ticket._repr_html_().count("<td") == 27


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ([1, 18, 0, 37, 0, 56, 0, 0, 0], "ticket x has 4 numbers in row 2, not 5"),
        ([1, 18, 37, 0, 0, 56, 63, 0, 0], r"37 in row 2, column 3 \(which takes 20-29\)"),
        ([1, 12, 0, 37, 0, 56, 63, 0, 0], r"12 twice \(row 1, and row 2\)"),
        ([1, 18, 0, 37, 0, 56, 319, 0, 0], "319 in row 2, not a ball"),
    ],
)
def test_bad_tickets(row, cause):
    with pytest.raises(bf.BingoError, match=cause):
        bf.CardSet([[TICKET[0], row, TICKET[2]]], ["x"])


def test_a_ticket_of_fifteen_numbers_needs_them_row_by_row():
    numbers = sorted(number for row in TICKET for number in row if number)
    assert not bf.BingoCard(numbers, variant="90").is_valid()
    with pytest.raises(bf.BingoError, match="18 after 12 in row 1"):
        bf.CardSet([numbers], variant=90)


@pytest.mark.parametrize("name", [90, np.int8(90), "90", "90-ball", " 90 Ball"])
def test_spellings(name):
    assert bf.CardSet.random(1, variant=name).variant == "90"


@pytest.mark.parametrize(
    ("name", "error"),
    [(60, bf.BingoError), ("", bf.BingoError), (90.0, TypeError), (True, TypeError)],
)
def test_unknown_variants(name, error):
    with pytest.raises(error, match="variant"):
        bf.draw(1, variant=name)


TICKETS, LINE = bf.CardSet.random(6, seed=1, variant=90), bf.Pattern.named("line")


@pytest.mark.parametrize(
    "mix",
    [
        lambda: bf.simulate(TICKETS, 1, pattern=LINE),
        lambda: bf.simulate(TICKETS, 1, variant=75),
        lambda: bf.simulate(6, 1, pattern=LINE, variant=90),
        lambda: bf.odds(1, pattern=LINE, variant=90),
        lambda: TICKETS.win_calls([1], pattern=LINE),
        lambda: TICKETS.min_to_win([1], pattern=LINE),
        lambda: TICKETS.audit(pattern=LINE),
        lambda: TICKETS.verify(1, [1], pattern=LINE),
        lambda: TICKETS[0].min_to_win(pattern=LINE),
        lambda: LINE | bf.Pattern.named("line", variant=90),
        lambda: bf.CardSet([TICKETS[0], bf.BingoCard(bf.BingoCard.MY_WINNER)]),
        lambda: bf.CardSet(TICKETS, variant=75),
        lambda: bf.CardSet(TICKETS.grids, variant=75),
        lambda: bf.BingoSim(1).add_card(TICKETS[0]),
        lambda: bf.simulate(6, 1, seed=1) + bf.simulate(6, 1, seed=1, first_game=1, variant=90),
        lambda: bf.Pattern.named("kite", variant=90),
    ],
)
def test_mixing_variants_is_an_error_that_names_both(mix):
    with pytest.raises(bf.BingoError, match=r"75-ball.*90-ball|90-ball.*75-ball"):
        mix()


@pytest.mark.parametrize(
    ("variant", "name", "grids"),
    [
        ("90", "corners", "X...X/...../X...X"),
        ("90", "middle line", "...../XXXXX/....."),
        ("90", "full house", "XXXXX/XXXXX/XXXXX"),
        ("90", "two lines", "XXXXX/XXXXX/.....|XXXXX/...../XXXXX|...../XXXXX/XXXXX"),
        ("80", "diagonal", "X.../.X../..X./...X|...X/..X./.X../X..."),
        ("80", "frame", "XXXX/X..X/X..X/XXXX"),
        ("30", "plus", ".X./XXX/.X."),
        ("30", "hardway", "XXX/.../...|.../.../XXX|X../X../X..|..X/..X/..X"),
        ("75-no-free", "x", "X...X/.X.X./..X../.X.X./X...X"),
    ],
)
def test_named_patterns(variant, name, grids):
    pattern, cells = bf.Pattern.named(name, variant=variant), grids.replace("/", "").split("|")
    masks = (sum(1 << bit for bit, cell in enumerate(grid) if cell == "X") for grid in cells)
    assert pattern.shapes == tuple(sorted(masks))
    assert pattern == bf.odds(1, pattern=grids, variant=variant).pattern
    assert pattern == eval(repr(pattern), vars(bf)) == pickle.loads(pickle.dumps(pattern))


def test_patterns_follow_their_grid():
    stamp = bf.Pattern.from_grid("XX../XX../..../....", variant=80)
    assert (len(stamp.rotations().shapes), len(stamp.anywhere().shapes)) == (4, 9)
    assert len(bf.Pattern.named("early five", variant=90).shapes) == 3003
    assert bf.Pattern.named("corners") != bf.Pattern.named("corners", variant="75-no-free")
    with pytest.raises(bf.BingoError, match="not square"):
        bf.Pattern.named("line", variant=90).rotations()
    with pytest.raises(bf.BingoError, match="not of 80-ball"):
        bf.Pattern.named("plus", variant=80)


@each_variant
def test_whole_set_questions_match_the_oracle(variant, cpu_level):
    cards, draw = (
        bf.CardSet.random(70, seed=3, variant=variant),
        bf.draw(2, variant=variant).tolist(),
    )
    called, lines = draw[: len(draw) // 2], [oracle.lines_of(g, variant) for g in cards.grids]
    wins = [min(max(map(draw.index, line)) for line in card) + 1 for card in lines]
    assert cards.win_calls(draw).tolist() == wins
    assert cards.win_calls(called).tolist() == [
        w if w <= len(called) else cards.never for w in wins
    ]
    least = [min(len(line - {*called}) for line in card) for card in lines]
    assert cards.min_to_win(called).tolist() == least
    with pytest.raises(bf.BingoError, match=f"from 1 to {len(draw)}"):
        cards.win_calls([cards.never])


def test_a_ticket_can_win_on_call_76():
    cards, top = bf.CardSet([TICKET, TICKET]), [12, 47, 51, 61, 90]
    called = [ball for ball in range(1, 91) if ball not in top][:71] + top
    verdict = cards.verify(1, called, pattern="top-line")
    assert (verdict.call, verdict.other_winners, verdict.variant) == (76, ("2",), "90")
    assert str(verdict).startswith("Ticket 1 completed top-line on call 76, ball 90: ")


@each_variant
def test_a_normal_set_alarms_no_one(variant):
    for seed, count in enumerate([1, 7, 50, 500]):
        for name in ("line", "corners", "double-line"):
            audit = bf.CardSet.random(count, seed=seed, variant=variant).audit(pattern=name)
            assert "than chance" not in str(audit)
            assert (audit.to_dict()["variant"], bool(audit)) == (variant, True)


@pytest.mark.parametrize("variant", ["80", "30", "90"])
def test_chance_figures_are_the_means_of_random_sets(variant):
    sets = [bf.CardSet.random(1800, seed=seed, variant=variant) for seed in range(40)]
    audits = [(cards[::6] if variant == "90" else cards).audit(pattern="corners") for cards in sets]
    found = np.array([audit.shared_shapes for audit in audits])
    assert abs(found.mean() - audits[0].expected_shared_shapes) < 4 * found.std() / 40**0.5
    assert abs(np.mean([audit.ball_p_value for audit in audits]) - 0.5) < 4 * (12 * 40) ** -0.5


def test_the_audit_remarks_on_odd_tickets():
    audit = TICKETS.audit()
    assert (audit.forms_strips, audit.empty_columns, audit.unsorted_columns) == (True, 0, 0)
    odd = np.array(TICKET)[::-1].copy()
    odd[1, :3] = 0, 18, 22
    audit = bf.CardSet([TICKET, odd]).audit()
    assert (audit.passed, audit.forms_strips) == (True, False)
    assert (audit.empty_columns, audit.unsorted_columns) == (1, 3)
    assert all(words in str(audit) for words in ("Empty columns", "Unsorted columns", "Strips"))


@pytest.mark.parametrize("variant", ["80", "90", "5x5 of 100"])
def test_a_draw_of_75_balls_is_refused_for_more(variant):
    cards, usual = bf.CardSet.random(6, seed=1, variant=variant), bf.draw(1)
    for ask in (cards.win_calls, cards.winners, cards.min_to_win, lambda it: cards.verify(1, it)):
        with pytest.raises(bf.BingoError, match=r"whole draw of 75 balls.*cards\.draw"):
            ask(usual)
        ask(range(1, 76))
        ask(cards.draw(1)[:75])
    with pytest.raises(bf.BingoError, match=r"cards\.draw"):
        cards.win_calls([usual, bf.draw(2)])
    assert cards.draw(1, 5).tolist() == bf.draw(1, 5, variant=variant).tolist()
