"""A real night. If every winner claims at once, it must pay what the simulation does."""

import pytest

import bingo_fast as bf
from bingo_fast import Game, Jackpot, Pack, Programme, Referee, Stage

TICKETS = bf.CardSet.deal(120, variant=90, seed=1)
# Tickets 98 and 108 have a house on call 69, then 60 and 66 on call 75, and 67 on call 76.
DRAW = TICKETS.draw(11).tolist()
HOUSES = Programme(
    [[Stage("full house", 1001), Stage("full house", 500, next_winner=True)]], variant=90
)


def claimed_at_once(programme, cards, draws):
    games = []
    for draw in draws:
        games.append(([], awards := {}))
        for calls, ball in enumerate(draw, 1):
            games[-1][0].append(ball)
            for stage in range(len(Referee(programme, games).prizes())):
                ids = Referee(programme, games, cards=cards).unclaimed()[stage]
                assert not (ids and stage in awards)
                awards |= {stage: (calls, ids)} if ids else {}
            if not any(prize.is_in_play for prize in Referee(programme, games).prizes()):
                break
    return games


def test_it_pays_what_the_simulation_does():
    pot = Jackpot(300, 70, on_top=True)
    in_order = [Stage("corners", "5%"), Stage("line", {"calls": {25: 40, 90: 7}})]
    houses = [Stage("full house", 90, jackpot=pot), Stage("full house", 9, next_winner=True)]
    at_once = [Stage("top line", {"players": {0: 1, 100: 31}}), Stage("early five", 11)]
    games = [Game(in_order, repeat=2), Game(houses), Game(at_once, together=True, pre_called=25)]
    night = Programme(games, variant=90, price=2, round_up_to=0.25, minimum=3)
    forecast = night.simulate(TICKETS, 6, seed=5, keep_nights=True)
    for at, payout in enumerate(forecast.night_payouts):
        played = claimed_at_once(
            night, TICKETS, TICKETS.draw(5, range(4 * at, 4 * at + 4)).tolist()
        )
        referee = Referee(night, played, players=120, sales=[240])
        prizes = [prize for game in range(4) for prize in referee.prizes(game)]
        assert sum(prize.share * len(prize.winners) for prize in prizes) == payout
        assert sum(len(called) for called, _ in played) == forecast.night_calls[at]


@pytest.mark.parametrize(
    ("calls", "awards", "ticket", "standings", "late"),
    [
        (68, {}, 98, ["lacks", "waits"], 0),
        (69, {}, "098", ["wins", "waits"], 0),
        (72, {}, 98, ["wins", "waits"], 3),
        (69, {0: (69, [98])}, 98, ["has", "out"], 0),
        (75, {0: (69, [98])}, 108, ["ties", "out"], 6),
        (75, {0: (69, [98])}, 60, ["missed", "wins"], 0),
        (75, {0: (69, [98])}, 67, ["missed", "lacks"], 0),
        (76, {0: (69, [98]), 1: (75, [60])}, 66, ["missed", "ties"], 1),
        (76, {0: (69, [98]), 1: (75, [60])}, 67, ["missed", "missed"], 0),
        (76, {1: (75, [60])}, 98, ["wins", "ties"], 7),
    ],
)
def test_how_a_card_stands(calls, awards, ticket, standings, late):
    claims = Referee(HOUSES, [(DRAW[:calls], awards)], cards=TICKETS).check(ticket)
    assert [claim.standing for claim in claims] == standings
    assert claims[0].calls_late == late
    assert sorted(claims[0].shape) == sorted(TICKETS.numbers[int(ticket) - 1])


def test_a_card_that_had_to_wait_is_not_late():
    night = Programme([[Stage("full house"), Stage("line")]], variant=90)
    claim = Referee(night, [(DRAW[:69], {0: (69, [98])})], cards=TICKETS).check(60)[1]
    assert (claim.standing, claim.calls_late, claim.call < 69) == ("wins", 0, True)


def test_with_no_cards_a_claim_is_taken_at_its_word():
    assert Referee(HOUSES, [([], {})]).check("Table 4")[0].standing == "lacks"
    claims = Referee(HOUSES, [([1, 2], {0: (1, ["Table 2"])})]).check("Table 4")
    assert [claim.standing for claim in claims] == ["missed", "wins"]


def test_amounts_wait_for_what_they_depend_on_and_the_hot_ball_falls_once():
    games = [
        Game([Stage("line", "10%"), Stage("blackout", 20, jackpot=Jackpot(500, 3))], repeat=1),
        Game([Stage("line", {"players": {0: 5, 50: 8}})], pack="Flyer"),
    ]
    packs = [Pack("Book", 5), Pack("Flyer", 1)]
    night = Programme(games, packs=packs, hot_ball=Jackpot(50, grows_by="1%", pack="Flyer"))
    played = [([7, 9], {0: (2, ["a", "b", "c"])}), ([9], {0: (1, ["d"])})]

    def amounts(**counted):
        referee = Referee(night, played, **counted)
        return [prize.amount for game in (0, 1) for prize in referee.prizes(game)]

    assert amounts() == [None, 500, None]
    assert amounts(sales=[100, None], players=50) == [10, 500, 8]
    assert amounts(sales=[100, None], players=49, hot_ball=9) == [None, 500, 5]
    referee = Referee(night, played, sales=[100, 200], hot_ball=9)
    line, house = referee.prizes(0)
    assert (line.amount, line.share, line.is_hot) == (62, 20.66, True)
    assert (house.share, house.is_jackpot, house.until) == (None, True, 3)
    assert (referee.needs_players, referee.needs_sales) == (True, (0, 1))


@pytest.mark.parametrize(
    ("games", "cause"),
    [
        ([], "from 1 to 1, not 0"),
        ([([1, 1], {})], "game 1: ball 1 is called twice"),
        ([([91], {})], "balls run from 1 to 90"),
        ([([1], {2: (1, [1])})], "must be from 0 to 1, not 2"),
        ([([1], {0: (2, [1])})], "stage 1: its call must be from 1 to"),
        ([([1], {0: (1, [])})], "needs its winners"),
        ([([1], {0: (1, [500])})], "no card has the id '500'"),
        ([(DRAW, {0: (68, [98])})], "ticket 98 has this prize, but not its pattern by call 68"),
    ],
)
def test_a_night_that_cannot_be_is_refused(games, cause):
    with pytest.raises(bf.BingoError, match=cause):
        Referee(HOUSES, games, cards=TICKETS)
