"""What the app has saved: by 0.4, or damaged."""

import json
import os
import random
import shutil
import urllib.request
from datetime import timedelta

import pytest
from playwright.sync_api import expect

import bingo_fast as bf
from bingo_fast._app import dealing, moves, nights, record, sets, upgrade
from bingo_fast._app.budget import Budget
from bingo_fast._app.lists import WordList
from bingo_fast._app.night import Night
from bingo_fast._app.sets import Order, Set
from bingo_fast._app.store import Store
from browsing import call, choose, claim, field, sees
from support import DATA

OLD = DATA / "release-0.4/app"
BAD = [None, -1, 0, 999, 10**30, 1.5, True, "", "x", "../x", [], [0], {}, {"x": {}}]
TRIALS = int(os.environ.get("BINGO_FAST_DAMAGES", "12"))
"""For each kind of file."""


def old_state(folder, order=None, game=None):
    shutil.copytree(OLD, folder, dirs_exist_ok=True)
    for name, changes in (("order.json", order), ("game.json", game)):
        path = folder / name
        path.write_text(json.dumps(json.loads(path.read_text("utf-8")) | (changes or {})))
    return Store(folder)


@pytest.fixture
def upgraded(tmp_path, monkeypatch):
    def upgraded(**changes):
        store = old_state(tmp_path / "app", **changes)
        monkeypatch.chdir(tmp_path)
        assert upgrade.upgrade(store.folder) == []
        return store

    return upgraded


def test_a_game_of_0_4_goes_on(app, visit):
    old_state(app.folder)
    page = visit("/call")
    sees(page, "card 2 on call 4: 7.50")
    claim(page, 7)
    sees(page, "Card 7 was not sold")
    call(page, 1, start=5)
    sees(visit("/cards"), '12 words and 12 clues, from "word 1"')


@pytest.mark.parametrize(
    ("order", "code"),
    [
        ({"pasted": "".join(f"w{n} - c{n}\n" for n in range(9))}, "4742MQ"),
        (
            {
                "pasted": "".join(f"w{n},c{n}\n" for n in range(9)),
                "has_clues": True,
                "header": False,
            },
            "KHQQ7G",
        ),
        ({"game": "90", "per_page": 2}, "8QPQ64"),
    ],
)
def test_an_order_of_0_4_keeps_the_code_that_0_4_printed(upgraded, order, code):
    store = upgraded(order=order | {"upload": None})
    assert {kept.fixed.code for kept in store.all(Set)} == {code, nights.table(store).cards.code}


def test_a_list_that_is_now_a_question_deals_the_same_cards_once_it_is_answered(upgraded, tmp_path):
    text = "Shopping list\n" + "".join(f"w{n}\n" for n in range(9))
    store = upgraded(order={"upload": None, "pasted": text})
    (draft,) = (kept for kept in store.all(Set) if not kept.fixed)
    words = draft.order.words.model_copy(update={"header": True})
    answered = sets.edit(store, draft, draft.order.model_copy(update={"words": words}))
    (tmp_path / "list.txt").unlink()
    assert dealing.dealt(answered.order).cards.code == "KHQQ7G"


def test_the_prizes_of_0_4_stay_open_at_once_and_a_second_house_follows_the_first(upgraded):
    prizes = [{"pattern": name} for name in ("full house", "line", "blackout")]
    table = nights.table(upgraded(game={"prizes": prizes, "cards": None, "variant": "90"}))
    in_play = [(name, prize.is_in_play) for name, prize in table.prizes()]
    assert in_play == [("Full house", True), ("Second full house", False), ("Line", True)]


@pytest.mark.parametrize("clues", [None, ["", *(f"- {at}, or: 1." for at in range(8))]])
def test_any_list_can_be_edited_as_text(clues, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    words = ("Words:", "# a", "1. Mai", "2. Juni", "- b", "c - d", "e,f", '"g"', "12")
    assert WordList.of(words, clues).read() == (words, clues and tuple(clues))


@pytest.mark.parametrize("game", ["75", "90", "80", "30"])
def test_more_cards_follow_the_old_ones(game):
    cards, seed, *_ = dealing.dealt(order := Order(game=game, count=400))
    origin = dealing.Origin(order, cards, seed)
    more, fewer = (dealing.dealt(Order(game=game, count=count), origin) for count in (901, 399))
    assert (more.cards[:400], more.keeps_cards, fewer.keeps_cards) == (cards, True, False)


@pytest.mark.parametrize(
    ("changes", "keeps_cards"),
    [
        ({"zuccini": "Zuccini", "aple": "APLE"}, True),
        ({"aple": "apple"}, True),
        ({"aple": "rhubarb"}, None),
        ({"zuccini": "zucchini", "aple": "apple"}, None),
    ],
)
def test_a_mended_word_keeps_its_cells_in_any_order(changes, keeps_cards, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    old = ["zuccini", *"bcdefgh", "aple"]
    order = Order(words=WordList(pasted="\n".join(old)))
    origin = dealing.Origin(order, *dealing.dealt(order)[:2])
    (tmp_path / "list.txt").unlink()
    new = [changes.get(word, word) for word in old]
    deal = dealing.dealt(Order(words=WordList(pasted="\n".join(sorted(new)))), origin)
    assert (deal.cards, deal.keeps_cards) == (origin.cards.with_words(new), keeps_cards)


def test_the_record_keeps_a_word_as_it_was_called(tmp_path):
    store, cards = Store(tmp_path), bf.CardSet.deal(3, words=[*"abcdefgh", "cherry"])
    night = nights.new(kept := sets.keep_upload(store, "Fruit", cards))
    moves.tap(night, 9)
    night.play.calls[0].at -= timedelta(seconds=1)
    kept = sets.fix(store, kept, cards.with_words([*"abcdefgh", "rhubarb"]), None, kept)
    page = record.page(nights.table_of(store, night, kept)).decode()
    assert (">cherry<" in page, ">rhubarb<" in page, "mended" in page) == (True, False, True)


def test_the_record_gives_each_game_its_own_sales(tmp_path):
    programme = {"game": [{"stages": [{"pattern": "line", "prize": "4%"}]}]}
    store, night = Store(tmp_path), Night(programme=programme, sales={"": 730})
    night.draw()
    moves.next_game(nights.table_of(store, night, None), night)
    night.sales[""] = 900
    night.draw()
    page = record.page(nights.table_of(store, night, None)).decode()
    assert page.index("Sales: 730.00") < page.index("Game 2") < page.index("Sales: 900.00")


def with_a_hot_ball(ball):
    games = [{"stages": [{"pattern": "line", "prize": 10}]}]
    return Night(programme={"game": games, "hot_ball": {"amount": 25}}, hot_ball=ball)


def won_on(ball, store, night):
    """Plays a game that is won on its one ball, and gives what that paid."""
    moves.tap(night, ball)
    moves.award(nights.table_of(store, night, None), night, 0, "1")
    ((_, prize),) = (table := nights.table_of(store, night, None)).prizes()
    moves.next_game(table, night)
    return prize.amount


@pytest.mark.parametrize(("first", "paid", "second"), [(7, 35, 8), (8, 10, 7), (None, 10, 7)])
def test_a_new_hot_ball_cannot_change_who_has_won_it(tmp_path, first, paid, second):
    store, night = Store(tmp_path), with_a_hot_ball(first)
    assert won_on(7, store, night) == paid
    night.hot_ball = second
    with pytest.raises(bf.BingoError, match=r"game 1 is over.* hot ball"):
        nights.table_of(store, night, None)


def test_a_hot_ball_that_is_refused_does_not_stay_on_the_page(app, visit):
    store, night = Store(app.folder), with_a_hot_ball(7)
    won_on(7, store, night)
    nights.go_to(store, night)
    choose(page := visit("/night"), "Tonight's hot ball", "B-8")
    sees(page, "1 is over and paid the hot ball")
    expect(field(page, "Tonight's hot ball")).to_have_value("B-7")


def test_a_hot_ball_that_nobody_has_won_can_be_changed(tmp_path):
    store, night = Store(tmp_path), with_a_hot_ball(8)
    assert won_on(7, store, night) == 10
    night.hot_ball = 9
    assert [won_on(9, store, night) for _ in range(2)] == [35, 10]


def test_the_record_has_both_shares_if_a_reopened_game_pays_another(tmp_path):
    programme = {"game": [{"stages": [{"pattern": "line", "prize": 7.25}]}]}
    store, night = Store(tmp_path), Night(programme=programme)
    won_on(7, store, night)
    night.programme["round_up_to"] = 1
    before = nights.table_of(store, night.model_copy(deep=True), None)
    moves.undo(before, night)
    moves.keep_first_shares(before, after := nights.table_of(store, night, None))
    assert "8.00 (changed from 7.25 after the award)" in record.page(after).decode()


def places_in(value):
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield value, key
        yield from places_in(value[key])


def test_no_saved_value_breaks_a_page_or_is_written_over(app, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    upgrade.upgrade((store := old_state(good := tmp_path / "good")).folder)
    table = nights.table(store)
    moves.undo(table, night := table.night.model_copy(deep=True))
    moves.next_game(table, night)
    store.save(night)
    assert store.load(Budget)
    trials = {
        "nights/from04.json": (good, ["/call", "/room", "/night"]),
        "sets/from04.json": (good, ["/cards", "/call", "/night"]),
        "tonight.json": (good, ["/call"]),
        "budget.json": (good, ["/budget"]),
        "game.json": (OLD, ["/call"]),
        "order.json": (OLD, ["/cards"]),
    }
    chance, failures = random.Random(1), []
    for name, (source, pages) in trials.items():
        for _ in range(TRIALS if len(pages) > 1 else TRIALS // 4):
            for folder in ("nights", "sets"):
                shutil.rmtree(app.folder / folder, ignore_errors=True)
            shutil.copytree(source, app.folder, dirs_exist_ok=True)
            state = json.loads((source / name).read_text("utf-8"))
            holder, key = chance.choice([*places_in(state)])
            holder[key] = chance.choice(BAD)
            (app.folder / name).write_text(text := json.dumps(state))
            for page in pages:
                try:
                    urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
                        app.url + page
                    ).close()
                except OSError:
                    failures.append((name, key, holder[key], page))
            assert text in (path.read_text("utf-8") for path in app.folder.rglob("*.json"))
    assert failures == []


def test_what_cannot_be_read_is_set_aside_and_told(app, visit):
    (app.folder / "tonight.json").write_text('{"version": 6}')
    sees(visit("/room"), "Game 1")
    sees(visit("/call"), "damaged, or from a newer bingo_fast")
    assert [path.read_text("utf-8") for path in app.folder.glob("tonight.unread*")] == [
        '{"version": 6}'
    ]
