"""Programs, seeds and files of a release keep working."""

import json
import pickle
import shutil
from dataclasses import fields

import numpy as np
import pytest
from click.testing import CliRunner

import bingo_fast as bf
from bingo_fast._app import budget, nights, upgrade
from bingo_fast._app import record as app_record
from bingo_fast._app.sets import Set
from bingo_fast._app.store import Store
from bingo_fast._cli import app
from released import record, release_0_1, release_0_2, release_0_3, release_0_4

RELEASES = [release_0_1, release_0_2, release_0_3, release_0_4]
FIRST, SECOND, THIRD, FOURTH = map(record.stored, RELEASES)

each_release = pytest.mark.parametrize("release", RELEASES, ids=["0.1", "0.2", "0.3", "0.4"])


def frozen(release, name):
    return json.loads((record.stored(release) / f"{name}.json").read_text("utf-8"))


def breaks(old, new):
    """The names of `old` that are gone, or that some old call no longer fits."""

    def fits(before, now):
        required = {p[0] for p in before if p[2] is None}  # These may have gained a default.
        now = [[*p[:2], None] if p[0] in required else p for p in now]
        in_order = [p for p in before if p[1] != "KEYWORD_ONLY"]
        added = [p for p in now if p not in before]
        is_kept = now[: len(in_order)] == in_order and all(p in now for p in before)
        return is_kept and all(default is not None for _, _, default in added)

    return [
        name
        for name, before in old.items()
        if name not in new or (before is not None and not fits(before, new[name] or []))
    ]


@each_release
def test_names_and_arguments_stay(release):
    now = record.interface()
    if release is not release_0_4:
        # The changelog has this one: a set with clues now has a caller's sheet by default.
        [option] = (p for p in now["CardSet.write"] if p[0] == "caller_sheet")
        option[2] = "False"
    # And this: None means False, but for a programme that looks as if True was meant.
    for name, key in (("Game", "together"), ("Stage", "next_winner")):
        [option] = (p for p in now[name] if p[0] == key)
        option[2] = "False"
    assert breaks(frozen(release, "interface"), now) == []


@pytest.mark.parametrize(
    "change",
    [
        lambda new: new.pop("draw"),
        lambda new: new["draw"].reverse(),
        lambda new: new["draw"].pop(),
        lambda new: new["draw"][1].__setitem__(2, "1"),
        lambda new: new["draw"].append(["hall", "KEYWORD_ONLY", None]),
    ],
    ids=["removed", "reordered", "argument removed", "new default", "new required argument"],
)
@each_release
def test_a_break_would_be_noticed(release, change):
    change(new := frozen(release, "interface"))
    assert breaks(frozen(release, "interface"), new) == ["draw"]


@each_release
def test_a_seed_keeps_its_games(release, cpu_level):
    assert release.digests() == frozen(release, "digests")


@pytest.mark.parametrize("name", release_0_1.CARD_FILES)
def test_card_files_open(name):
    assert bf.CardSet.read(FIRST / name) == release_0_1.cards()


def test_a_saved_run_opens():
    assert bf.Simulation.load(FIRST / "run.json") == release_0_1.kept_run()


def test_an_unfinished_checkpoint_resumes(tmp_path):
    path = shutil.copy(FIRST / "checkpoint.json", tmp_path)
    options = {"cards": release_0_1.cards(), "games": 5000, "pattern": "double-line"}
    assert bf.simulate(**options, checkpoint=path) == bf.simulate(**options, seed=6)


def test_a_game_file_opens_and_its_seed_keeps_its_game(tmp_path):
    game, again = bf.Bingo(), bf.Bingo(9)
    game.read(FIRST / "game.txt")
    again.write(tmp_path / "game.txt")
    again.read(tmp_path / "game.txt")
    assert (again.card, again.stream) == (game.card, game.stream)
    numbers = [*(number for row in game.card for number in row), *game.stream]
    assert numbers == [int(word) for word in (FIRST / "game.txt").read_text("utf-8").split()]


@pytest.mark.parametrize(("variant", "kind"), release_0_2.CARD_FILES)
def test_sheets_and_files_of_the_other_variants_open(variant, kind):
    cards = bf.CardSet.read(SECOND / f"cards-{variant}.{kind}")
    assert cards == release_0_2.printable(variant, kind)


@pytest.mark.parametrize("variant", release_0_2.VARIANTS)
def test_runs_of_the_other_variants_open_and_resume(tmp_path, variant):
    assert bf.Simulation.load(SECOND / f"run-{variant}.json") == release_0_2.kept_run(variant)
    path = shutil.copy(SECOND / f"checkpoint-{variant}.json", tmp_path)
    options = release_0_2.CHECKPOINT | {"games": 2000, "variant": variant}
    assert bf.simulate(**options, checkpoint=path) == bf.simulate(**options, seed=6)


@pytest.mark.parametrize("file", release_0_3.CARD_FILES, ids=str)
def test_files_of_any_grid_and_of_words_open(file):
    assert bf.CardSet.read(THIRD / release_0_3.name_of(*file)) == release_0_3.cards(*file)


@pytest.mark.parametrize("name", release_0_3.CALL_LISTS)
def test_lists_of_calls_read_back(name):
    cards = THIRD / release_0_3.CALL_LISTS[name][0]
    arguments = ["winners", cards, "--calls", THIRD / name, "--places", 120, "--format", "json"]
    printed = CliRunner().invoke(app, [*map(str, arguments)], catch_exceptions=False).stdout
    given = bf.CardSet.read(cards)
    right = given.winners(bf.draw(4, variant=given.variant), places=120)
    assert [row["call"] for row in json.loads(printed)] == right["call"].tolist()


def test_a_run_of_any_grid_opens_and_resumes(tmp_path):
    assert bf.Simulation.load(THIRD / "run.json") == release_0_2.kept_run(release_0_3.POOLED)
    path = shutil.copy(THIRD / "checkpoint.json", tmp_path)
    options = release_0_2.CHECKPOINT | {"games": 2000, "variant": release_0_3.POOLED}
    assert bf.simulate(**options, checkpoint=path) == bf.simulate(**options, seed=6)


@pytest.mark.parametrize(("variant", "kind"), release_0_4.BOOKS)
def test_books_open(variant, kind):
    assert bf.CardSet.read(FOURTH / f"book-{variant}.{kind}") == release_0_4.book(variant, kind)


@pytest.mark.parametrize("name", release_0_4.CALL_LISTS)
def test_written_lists_of_calls_read_back(name):
    cards = release_0_4.book("words", "html")
    assert cards.read_calls(FOURTH / name).tolist() == cards.draw(4).tolist()


def test_written_programmes_open():
    assert bf.Programme.read(FOURTH / "every-key.toml") == release_0_4.programme()


def test_the_apps_state_opens(tmp_path, monkeypatch):
    store = Store(shutil.copytree(FOURTH / "app", tmp_path / "app"))
    monkeypatch.chdir(tmp_path)
    assert (upgrade.upgrade(store.folder), upgrade.is_due(store.folder)) == ([], False)
    table = nights.table(store)
    assert (store.all(Set), table.title, table.set.order.games) == ([table.set], "Fair <b>", 2)
    assert table.set.codes() == [frozen(release_0_4, "app-order")["code"]]
    assert table.cards == bf.CardSet.read(next((FOURTH / "app").glob("set-*")))
    assert app_record.log(table, 0) == (FOURTH / "app-log.csv").read_bytes()
    assert (table.shown(), len(table.sold)) == (release_0_4.CALLS, 6)
    assert table.night.order(0) == bf.draw(9, variant=table.cards.variant).tolist()
    (_, line), (_, house) = table.prizes()
    assert (line.winners, line.call, line.share, house.amount) == (("2",), 4, 7.5, 20)
    saved = store.load(budget.Budget)
    (tmp_path / "saved.toml").write_bytes(budget.as_file(saved))
    assert (bf.Programme.read("saved.toml"), saved.nights) == (release_0_4.programme(), 26)


def unpickled(release, protocol):
    return pickle.loads((record.stored(release) / f"objects-{protocol}.pickle").read_bytes())


def made_anew(release):
    return release.objects(record.stored(release))


@each_release
@pytest.mark.parametrize("protocol", [0, 5])
def test_pickles_load_whole(release, protocol):
    new = made_anew(release)
    for name, thing in unpickled(release, protocol).items():
        assert type(thing) is type(new[name])
        if isinstance(thing, bf.PlayerOdds | bf.JackpotOdds):  # Their last bits may differ.
            for key in (field.name for field in fields(thing) if field.compare):
                old, value = getattr(thing, key), getattr(new[name], key)
                assert old == value or old == pytest.approx(value, rel=1e-11, abs=0), name
        elif not isinstance(thing, bf.Season):  # A seed's seasons are not the same in each release.
            assert type(thing).__eq__ is object.__eq__ or thing == new[name], name
        assert str(thing)
        assert repr(pickle.loads(pickle.dumps(thing))) == repr(thing)


@pytest.mark.parametrize("protocol", [0, 5])
def test_the_pickles_of_the_first_release_still_work(protocol):
    old, new = unpickled(release_0_1, protocol), made_anew(release_0_1)
    assert old["BingoCard"].taken == new["BingoCard"].taken
    assert old["BingoError"].problems == ["one", "two"]
    assert old["BingoSim"].simulate(range(1, 76)) == new["BingoSim"].simulate(range(1, 76))
    assert old["Bingo"].play_game() == new["Bingo"].play_game()
    assert old["Pattern"].anywhere() == new["Pattern"].anywhere()
    assert np.array_equal(old["Odds"].winners_pmf, new["Odds"].winners_pmf)
    more = bf.simulate(5, 50, seed=1, first_game=100)
    assert old["Simulation of new cards"] + more == bf.simulate(5, 150, seed=1)


@pytest.mark.parametrize("protocol", [0, 5])
def test_the_pickles_of_the_second_release_still_work(protocol):
    old, new = unpickled(release_0_2, protocol), made_anew(release_0_2)
    assert old["BingoCard"].taken == new["BingoCard"].taken
    assert old["PlayerOdds"].variant == "80"
    forecast = old["Programme"].simulate(9, 50, seed=1)
    assert forecast.to_dict() == new["Programme"].simulate(9, 50, seed=1).to_dict()
    assert all(words in str(forecast) for words in ("Warm-up", "one line", "2 of row"))
    assert old["Forecast"].interval("mean_payout") == new["Forecast"].interval("mean_payout")
    low, high = new["Forecast"].interval("long_run_profit")
    assert low < old["Forecast"].long_run_profit < high
    # The pickle keeps the jackpot odds of its own nights, and the new run estimates them.
    assert old["Forecast"].long_run_profit == pytest.approx(-73.5177, abs=1e-4)
    assert new["Forecast"].long_run_profit == pytest.approx(-73.2, abs=0.2)
    assert str(old["JackpotOdds"]) == str(new["JackpotOdds"])


@pytest.mark.parametrize("protocol", [0, 5])
def test_a_season_of_the_third_release_says_that_it_is_in_cash(protocol):
    old = unpickled(release_0_3, protocol)["Season"]
    assert (old.mean_owed, old.mean_minutes) == (0, None)
    assert old.mean_takings - old.mean_payout - old.mean_costs == pytest.approx(old.mean_profit)
    assert "took nothing off for its jackpots" in str(old)
    assert old.programme.season(old.nights, seasons=30, seed=1).mean_owed > 0


def changes(before, now, place=""):
    """The places of the values that are gone or differ. Keys may have been added."""
    if isinstance(before, dict) and isinstance(now, dict):
        parts = [(value, now.get(key, "gone"), key) for key, value in before.items()]
    elif isinstance(before, list) and isinstance(now, list) and len(before) == len(now):
        parts = zip(before, now, range(len(now)), strict=True)
    else:
        wanted = pytest.approx(before, rel=1e-9) if isinstance(before, float) else before
        return [] if now == wanted else [place]
    return [found for old, new, key in parts for found in changes(old, new, f"{place}/{key}")]


# Release 0.2 took these jackpots' odds from the few nights played. A new run estimates them.
ESTIMATED_NOW = [
    "/Forecast/jackpots/0/mean_nights",
    "/Forecast/jackpots/0/mean_paid",
    "/Forecast/jackpots/0/first_night_probability",
    "/Forecast/jackpots/1/mean_nights",
    "/Forecast/jackpots/1/first_night_probability",
    "/Forecast of ninety.toml/jackpots/0/mean_nights",
    "/Forecast of ninety.toml/jackpots/0/first_night_probability",
]
# The changelog has this one: here alone, "2 of row" and "crazy t" were spelt as they were typed.
SPELT_ANEW = {
    release_0_2: ["/Forecast/stages/pattern/2", "/Forecast of new cards/stages/pattern/2"],
    release_0_4: ["/Season/stages/pattern/0", "/Season/stages/pattern/2"],
}


@each_release
@pytest.mark.parametrize("source", ["pickled", "new"])
def test_results_keep_their_keys_and_values(release, source):
    things = unpickled(release, 5) if source == "pickled" else made_anew(release)
    before = frozen(release, "dicts")
    changed = changes(before, {name: things[name].to_dict() for name in before})
    if source == "new":  # A seed's seasons are not the same in each release, but their keys are.
        seasons = [name for name in before if isinstance(things[name], bf.Season)]
        assert all(before[name].keys() <= things[name].to_dict().keys() for name in seasons)
        changed = [place for place in changed if place.split("/")[1] not in seasons]
    changed = [place for place in changed if place not in SPELT_ANEW.get(release, ())]
    assert changed == (ESTIMATED_NOW if (release, source) == (release_0_2, "new") else [])


def test_a_changed_result_would_be_noticed():
    now = frozen(release_0_2, "dicts")
    now["Forecast"]["stages"]["mean_payout"][1] += 0.01
    del now["Verdict"]["call"]
    now["Odds"]["more"] = 1
    found = changes(frozen(release_0_2, "dicts"), now)
    assert found == ["/Forecast/stages/mean_payout/1", "/Verdict/call"]


def test_other_games_would_be_noticed(monkeypatch):
    def shifted(programme, cards, nights, *, seed, simulate=bf.Programme.simulate, **options):
        return simulate(programme, cards, nights, seed=seed + 1, **options)

    monkeypatch.setattr(bf.Programme, "simulate", shifted)
    before = frozen(release_0_2, "digests")
    assert changes(before, release_0_2.digests()) == [f"/{n}" for n in before if "nights" in n]
