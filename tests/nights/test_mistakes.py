"""Natural input that would be taken to mean something else."""

import dataclasses
import json
import pickle

import pytest

import bingo_fast as bf
from bingo_fast import Game, Jackpot, Pack, Programme, Stage
from support import DATA

MISTAKES = DATA / "programmes/mistakes"
CAUSES = json.loads((MISTAKES / "causes.json").read_text("utf-8"))
GAME = '[[game]]\nstages = [{ pattern = "line", prize = 5 }]\n'


@pytest.mark.parametrize("name", CAUSES)
def test_each_sample_is_refused_with_its_cause(name):
    with pytest.raises(bf.BingoError) as caught:
        Programme.read(MISTAKES / name)
    assert CAUSES[name] in str(caught.value).partition(name)[2]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"seconds_per_call = 1e308\n{GAME}", "seconds_per_call: it is over the limit"),
        (f"seconds_per_stage = 1e308\n{GAME}", "seconds_per_stage: it is over the limit"),
        (f"break_minutes = -1\n{GAME}", "break_minutes"),
        (f"{'a.' * 20_000}a = 1", "32 dotted parts"),
        (f"[{'a . ' * 20_000}a]", "32 dotted parts"),
        ('"a".' * 20_000 + "a = 1", "32 dotted parts"),
        (f"levy = 3\n{GAME}", "levy"),
        (f'payout_cap = "120%"\n{GAME}', "payout_cap: it must be a share from 0% to 100%"),
        (f"costs = 1.200\n{GAME}", "'costs': 1.200 may mean thousands"),
        (f"players = [\n  900,\n  1,200,\n]\n{GAME}", "1,200 may be one night or two"),
        (f"{GAME}pre_called = 76", "game 1, pre_called: it is 76, but 75-ball has only 75"),
        (f'{GAME}pack = ["A", "B"]', "game 1, pack: no pack is named 'A'"),
        (
            f'[[pack]]\nname = "A"\nprice = 1\ncards = 0\n{GAME}',
            "game 1, pack: .*'A', which has no cards",
        ),
        (GAME.replace("}", ", gift = 5 }"), "game 1, stage 1, gift"),
        (
            GAME.replace("}", ", jackpot = { amount = 5, within = 9, now = 7 } }"),
            "stage 1, jackpot.now",
        ),
        (
            GAME.replace("}", ", jackpot = { amount = 5, within = 9, now = { week = 2 } } }"),
            "stage 1, jackpot.now: .*week",
        ),
    ],
    ids=range(16),
)
def test_bad_input_gets_one_error(write, text, cause):
    with pytest.raises(bf.BingoError, match=cause):
        Programme.read(write(text, "night.toml"))


def test_what_only_looks_like_thousands_is_read_as_it_stands(write):
    head = 'name = "1,200 at 2.500"  # 2.500\nplayers = [1, 200, 80,120]\nseconds_per_call = 2.500'
    programme = Programme.read(write(f"{head}\ncosts = 2.50\n{GAME}"))
    assert (programme.players, programme.seconds_per_call) == ((1, 200, 80, 120), 2.5)


def test_shares_are_added_up_for_each_pack_with_repeats_and_largest_steps():
    def made(share):
        steps = Stage("line", {"calls": {9: share, 75: "1%"}}, jackpot=None)
        pot = Stage("x", 10**6, jackpot=Jackpot(5, 9, grows_by="90%"))
        games = [
            Game([steps], repeat=4),
            Game([Stage("x", "60%")], pack=["A", "B"]),
            Game([Stage("line", "40%"), pot], pack="B"),
        ]
        return Programme(games, packs=[Pack("A", 1), Pack("B", 1)])

    assert len(made("10%").games) == 3
    with pytest.raises(
        bf.BingoError, match=r"game 2, stage 1, prize: .*100% of the sales of 'A'.*100\.04%"
    ):
        made("10.01%")


def test_too_few_players_for_a_first_step_are_refused_however_they_are_given():
    programme = Programme([[Stage("line", {"players": {50: 9}})]], players=50)
    for play in (lambda: programme.season(players=[60, 49]), lambda: programme.simulate(49, 1)):
        with pytest.raises(
            bf.BingoError, match="game 1, stage 1, prize: a night can have 49 players"
        ):
            play()


def test_a_pickled_mistake_opens_and_is_raised_when_it_is_played():
    programme = Programme([[Stage("line")]], players=2, packs=[Pack("A", 1)])
    vars(programme)["packs"] += (Pack("B", 1),)  # As release 0.3 allowed.
    opened = pickle.loads(pickle.dumps(programme))
    assert opened.packs[1].name == "B"
    for play in (opened.season, lambda: opened.solve("price")):
        with pytest.raises(bf.BingoError, match="cards = 0"):
            play()


@pytest.mark.parametrize(
    ("name", "key"), [("not-together.toml", "together"), ("second-house.toml", "next_winner")]
)
def test_false_says_that_it_is_meant_and_write_says_so_too(write, tmp_path, name, key):
    text = (MISTAKES / name).read_text("utf-8")
    if key == "together":
        text += "together = false\n"
    else:
        start, _, end = text.rpartition("}")
        text = f"{start}, next_winner = false }}{end}"
    programme = Programme.read(write(text))
    programme.write(tmp_path / "copy.toml")
    assert f"{key} = false" in (tmp_path / "copy.toml").read_text("utf-8")
    assert Programme.read(tmp_path / "copy.toml") == programme


TAMBOLA = [Stage("top row"), Stage("corners"), Stage("full house")]
FIRST_HOUSE = Stage("full house", 9)
PACKS = [Pack("Book", 5), Pack("Flyer", 1)]


def tambola(**said):
    return Programme([Game(TAMBOLA, **said)], variant="housie")


def second_house(**said):
    return Programme([[FIRST_HOUSE, dataclasses.replace(FIRST_HOUSE, prize=5, **said)]])


def namesake(**said):
    games = [Game([Stage("x")], name="flyer", **said), Game([Stage("x")], pack=["Book", "Flyer"])]
    return Programme(games, packs=PACKS)


@pytest.mark.parametrize(
    ("make", "key", "answers"),
    [
        (tambola, "together", (True, False)),
        (second_house, "next_winner", (True, False)),
        (namesake, "pack", ("Book", "Flyer")),
    ],
)
def test_a_doubt_is_an_error_until_its_key_is_given(tmp_path, make, key, answers):
    with pytest.raises(bf.BingoError, match=f"game 1.*{key}"):
        make()
    one, other = (make(**{key: answer}) for answer in answers)
    assert one != other
    for programme in (one, other):
        programme.write(tmp_path / "night.toml")
        assert Programme.read(tmp_path / "night.toml") == dataclasses.replace(programme)


def test_a_file_whose_game_is_named_like_a_pack_must_say_who_plays_it(write):
    text = (DATA / "programmes/charity.toml").read_text("utf-8").replace("Ladder", "Special")
    with pytest.raises(bf.BingoError, match=r"game 3 \('Special'\).*name of a pack"):
        Programme.read(write(text, "night.toml"))


def test_a_key_that_is_left_out_equals_false():
    said = Game([Stage("x", next_winner=False)], together=False)
    assert {said, Game([Stage("x")])} == {said}
