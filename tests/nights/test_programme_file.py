import pytest

import bingo_fast as bf
from support import DATA

FRIDAY = (DATA / "programmes/friday.toml").read_text("utf-8")


def test_a_file_has_the_keys_of_the_classes(write):
    text = """
        name = "Été"
        variant = 90
        [[game]]
        name = "One"
        [[game.stages]]
        pattern = "Full House"
        jackpot = { amount = 1e3, within = 45 }
    """
    stage = bf.Stage("blackout", jackpot=bf.Jackpot(1000, 45))
    expected = bf.Programme({"One": [stage]}, name="Été", variant="90")
    assert bf.Programme.read(write(text.replace("\n", "\r\n"), encoding="utf-8-sig")) == expected


def test_games_may_share_a_name(write):
    programme = bf.Programme.read(write(FRIDAY.replace("The big one", "Early bird")))
    assert len(programme.games) == 4


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (
            "prize = 70",
            "prise = 70",
            r"game 2 \('Corners, then X'\), stage 2: .*'prise'.*nearest is 'prize'",
        ),
        ("grows_by", "grows", "game 4 .*, stage 3, jackpot: .*nearest is 'grows_by'"),
        ("costs", "Costs", "unknown key 'Costs'; the nearest is 'costs'"),
        ("[[game]]", "[[games]]", "nearest is 'game'"),
        ('name = "The big one"', "price = 1", "game 4: price is for the whole night; put it above"),
        ("prize = 70", "prize = -70", "stage 2, prize: it must be finite and not negative"),
        ("prize = 70", "prize = 70.005", "stage 2, prize: it must be in whole hundredths"),
        ("prize = 70", 'prize = "70"', "stage 2, prize: it must be a number"),
        ("prize = 70", "jackpot = 70", "stage 2: write a jackpot as"),
        ("7.50", "true", "price: it must be a number"),
        ("within = 56", "within = 76", "stage 3, jackpot.within: .*only 75 balls"),
        ("within = 56, ", "", "jackpot.within: it is missing"),
        ('pattern = "x", ', "", "stage 2, pattern: it is missing"),
        ('"corners"', '"cornres"', "stage 1, pattern: .*did you mean corners"),
        ('[{ pattern = "line", prize = 50 }]', "[]", r"game 1 \('Early bird'\): it has no stage"),
        ('[{ pattern = "line", prize = 50 }]', '["line"]', "game 1 .*not a list of tables"),
        ("7.50", "7,50", "line 2: not valid TOML.*numbers plainly"),
        ("prize = 70", "price = 70", "stage 2: a stage has a 'prize'"),
        ('"corners"', "\u201ccorners\u201d", "line 14: .*curly quotes"),
        ('"corners"', '"corners\u201d', "line 14: .*curly quotes"),
        ('"Early bird"', "\u2018Early bird\u2019", "line 9: .*curly quotes"),
        (FRIDAY, 'name = "Friday\u201d', "curly quotes"),
        ("costs = 120", "costs =\xa0120", "line 3: .*no-break space"),
        ("costs = 120", "costs = 1\u202f200", "line 3: .*no-break space"),
        ('"Early bird"', '"Bob\u2019s\xa0game" x', "line 9: .*numbers plainly"),
        ("7.50", "[" * 5000, "not valid TOML"),
        (FRIDAY, "", "at least one game"),
        (FRIDAY, FRIDAY + " " * 2**20, "1 MiB"),
    ],
    ids=range(28),
)
def test_errors_name_the_file_place_and_cause(write, old, new, cause):
    with pytest.raises(bf.BingoError, match=f"night.toml[:,] .*{cause}"):
        bf.Programme.read(write(FRIDAY.replace(old, new), "night.toml"))


def test_an_amount_that_may_mean_thousands_is_refused(write):
    with pytest.raises(bf.BingoError, match=r"2\.500 may mean thousands; write 2500 or 2\.50"):
        bf.Programme.read(write(FRIDAY.replace("prize = 70", "prize = 2.500")))
    for plain in ("2.50", "0.500", "1000.500", "2.5000"):
        read = bf.Programme.read(write(FRIDAY.replace("prize = 70", f"prize = {plain}")))
        assert read.games[1].stages[1].prize == float(plain)


CHARITY = (DATA / "programmes/charity.toml").read_text("utf-8")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (
            'pack = "Special"',
            'pack = "Extra"',
            "game 2 .*no pack is named 'Extra'.*'Regular', 'Special'",
        ),
        ('"50%"', '"150%"', "game 2 .*stage 1, prize: it must be a share from 0% to 100%"),
        ('"50%"', '"-5%"', "game 2 .*stage 1, prize: it must be a share from 0% to 100%"),
        ('"50%"', '"3,5%"', "stage 1, prize: it is '3,5%'; write a share .* with a point"),
        ('"50%"', '"half"', "stage 1, prize: it must be a number"),
        (
            "50 = 45",
            "fifty = 45",
            "game 1 .*stage 1, prize: .*whole number of players, not 'fifty'",
        ),
        ("50 = 45", '50 = "lots"', "stage 1, prize: the prize for 50 players must be a number"),
        ("50 = 45", "00 = 45", "two steps for 0 players"),
        ("{ players =", "{ people =", "steps of 'players' or of 'calls', not 'people'"),
        ("75 = 75", "90 = 75", "game 3 .*within 90 calls, but 75-ball has only 75"),
        ("costs = 420", "price = 5", "price: it cannot stand beside packs"),
        ('name = "Progressive"', "repeat = 2", "game 4, repeat: stage 1 has a jackpot.*2 times"),
        ("repeat = 8", "repeat = 0", "game 1 .*repeat: it must be from 1"),
        ("repeat = 8", "repeat = 999", "game 3 .*1,000 stages, repeats included"),
        ("price = 1\n", "", r"pack 2 \('Special'\), price: it is missing"),
        ('name = "Special"', 'name = "Regular"', "two packs are named 'Regular'"),
        ("per_player = 1.3", "per_player = 0", "pack 1 .*per_player: it must be from"),
        ("cards = 9", "minimum = 9", r"pack 1 .*put it above the first \[\[pack"),
        ("[41, 55", '["41", 55', "players: night 1 must be an integer"),
        ("[41, 55, 58, 62, 62, 70, 77, 96]", '"80-180"', "players: it must be a number, a list"),
        ("[41, 55, 58, 62, 62, 70, 77, 96]", "{ min = 1, max = 2 }", "least = 80, most = 180"),
        ("[41, 55, 58, 62, 62, 70, 77, 96]", "{ least = 9, most = 2 }", "more than the most"),
        ("cap = 500", "within = 9", "hot_ball.within: .*leave this out"),
        ("{ amount = 50, grows_by = 25, cap = 500 }", "50", "write a hot_ball as"),
        ("must_go = 10", "must_go = 0", "game 4 .*jackpot.must_go: it must be from 1"),
        ('"50%"', '"50%", next_winner = true', "game 2 .*next_winner: it needs a stage before it"),
        ('"50%"', '"50%", together = true', "together is for a whole game"),
        (
            '"50%"',
            '"50%", at_least = 9, at_most = 8',
            "at_least: it is 9, which is more than the most, 8",
        ),
    ],
    ids=range(28),
)
def test_errors_in_a_real_night(write, old, new, cause):
    with pytest.raises(bf.BingoError, match=f"night.toml[:,] .*{cause}"):
        bf.Programme.read(write(CHARITY.replace(old, new), "night.toml"))


def test_steps_and_shares_as_people_type_them_read_the_same(write):
    typed = CHARITY.replace("0 = 30, 50 = 45", '"50" = 45.0, 0 = 30').replace("50%", " 50.0 %")
    assert bf.Programme.read(write(typed)) == bf.Programme.read(write(CHARITY))


@pytest.mark.parametrize("path", sorted(DATA.glob("programmes/*.toml")), ids=lambda it: it.stem)
def test_what_is_written_reads_back_equal(tmp_path, path):
    programme = bf.Programme.read(path)
    programme.write(tmp_path / "copy.toml")
    copy = bf.Programme.read(tmp_path / "copy.toml")
    assert copy == programme
    plays = [each.season(2, players=60, seasons=2, seed=1) for each in (copy, programme)]
    assert str(plays[0]) == str(plays[1])


def test_drawn_patterns_and_awkward_names_and_amounts_read_back_equal(tmp_path):
    corner = bf.Pattern.parse("XX.../X..../...../...../.....")
    patterns = [corner, corner.anywhere(), corner | bf.Pattern.parse("x"), "2 of row", "letter v"]
    stages = [bf.Stage(it, 2.5, gift='A "ham"\n') for it in patterns]
    games = {"\x1b\u017c": stages, "Game 1": [bf.Stage("x", {"calls": {9: "1.5%"}})]}
    programme = bf.Programme(games, players=[1, 200], costs=10**12, seconds_per_call=2.125)
    programme.write(tmp_path / "a.toml")
    assert bf.Programme.read(tmp_path / "a.toml") == programme
