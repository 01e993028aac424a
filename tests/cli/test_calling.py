"""`calls` and `winners`."""

import json
from pathlib import Path

import pytest

import bingo_fast as bf

VARIANTS = ["75", "75-no-free", "80", "30", "90", "2x4 of 120"]


@pytest.mark.parametrize("variant", VARIANTS)
def test_places_follow_the_claims_of_single_cards(variant):
    cards = bf.CardSet(bf.CardSet.random(90, seed=1, variant=variant), range(100, 10, -1))
    called = bf.draw(2, variant=variant).tolist()
    claims = [cards.verify(card, called) for card in cards.ids]
    ends = sorted({claim.call for claim in claims})[:4]
    expected = [
        (place, call, called[call - 1], claim.card_id)
        for place, call in enumerate(ends, 1)
        for claim in claims
        if claim.call == call
    ]
    table = cards.winners(called, places=4)
    assert list(table) == ["place", "call", "ball", "id", "card", "cells"]
    assert [row[:4] for row in zip(*table.values(), strict=True)] == expected
    assert cards.winners(called[: ends[1]], places=99)["place"].max() == 2
    assert [len(column) for column in cards.winners(called[: ends[0] - 1]).values()] == [0] * 6


def test_bad_arguments():
    cards = bf.CardSet.random(3, seed=1)
    with pytest.raises(bf.BingoError, match="places must be at least 1"):
        cards.winners([1], places=0)
    with pytest.raises(bf.BingoError, match="ball 7 is called twice"):
        cards.winners([7, 8, 7])
    with pytest.raises(TypeError, match="in order"):
        cards.winners({7, 8})


def test_all_of_tambolas_prizes_in_one_run(run):
    run("deal 60 --variant tambola -o t.csv --seed 1")
    called, prizes = bf.draw(1, variant=90)[:45].tolist(), ["early-five", "top-line", "blackout"]
    line = f"winners t.csv --calls '{called}' --places 2 --pattern " + " --pattern ".join(prizes)
    rows = json.loads(run(f"{line} --format json").stdout)
    for prize in prizes:
        table = bf.CardSet.read("t.csv").winners(called, pattern=prize, places=2)
        found = [[*row.values()][1:] for row in rows if row["pattern"] == prize]
        assert found == [list(row[:4]) for row in zip(*table.values(), strict=True)]
    assert list(rows[0]) == ["pattern", "place", "call", "ball", "id"]
    text = run(line).stdout
    assert f"after 45 calls (first {called[0]}, last {called[-1]})" in text
    assert text.splitlines()[-1].split() == ["blackout", "|", "|", "|", "|", "none", "yet"]


def test_nobody_has_won(run):
    run("deal 5 -o c.csv --seed 1")
    assert run("winners c.csv --calls B7 --format json").stdout == "[]\n"
    assert run("winners c.csv --calls B7 --format csv").stdout == "pattern,place,call,ball,id\n"


@pytest.mark.parametrize("form", ["table", "csv", "json"])
@pytest.mark.parametrize("variant", VARIANTS)
def test_a_list_of_calls_reads_back_as_a_log(run, variant, form):
    run(f"deal 300 --variant '{variant}' -o c.csv --seed 1")
    for source in (f"--variant '{variant}'", "c.csv --places 9 --pattern line --pattern blackout"):
        Path("log").write_text(run(f"calls {source} --seed 5 --game 2 --format {form}").stdout)
        drawn = bf.draw(5, 2, variant=variant)
        assert bf.read_calls("log", variant=variant).tolist() == drawn.tolist()


def test_the_answer_key(run):
    run("deal 30 -o c.csv --seed 1")
    data = json.loads(run("calls c.csv --places 2 --format json").stdout)
    assert data["calls"] == bf.draw(data["seed"]).tolist()
    found = run(f"winners c.csv --calls '{data['calls']}' --places 2 --format json").stdout
    assert data["winners"] == json.loads(found)
    first, text = data["winners"][0], run(f"calls c.csv --seed {data['seed']}").stdout
    (row,) = (line for line in text.splitlines() if "line:" in line)
    assert row.startswith(f"{first['call']} ")
    assert f"line: card {first['id']}" in row
    assert "need a FILE" in run("calls --pattern x", 2).stderr


def test_a_claim_on_the_whole_list_needs_the_number_of_calls(run):
    run("deal 30 -o c.csv --seed 1")
    Path("log").write_text(run("calls c.csv --seed 1").stdout)
    call = bf.CardSet.read("c.csv").win_calls(bf.draw(1))[6]
    assert "all 75 balls" in run("verify c.csv 7 --calls log", 2).stderr
    assert "--upto" in run(f"verify c.csv 7 --calls '{bf.draw(1).tolist()}'", 2).stderr
    for upto, status in ((call - 1, 1), (call, 0), (75, 0)):
        assert f"{upto}: first" in run(f"verify c.csv 7 --calls log --upto {upto}", status).stdout
    assert "after 3 calls" in run("winners c.csv --calls log --upto 3").stdout
    for upto in (0, 3):
        assert "2 calls given" in run(f"verify c.csv 7 --calls '5 9' --upto {upto}", 2).stderr


@pytest.mark.parametrize("kind", ["txt", "csv", "json"])
def test_an_answer_key_reads_back_for_any_id(run, kind):
    bf.CardSet(bf.CardSet.random(3, seed=1), ["void", "7 | 8", "9, 10; 11"]).write("c.json")
    run(f"calls c.json --seed 1 --places 3 -o log.{kind}")
    assert bf.read_calls(f"log.{kind}").tolist() == bf.draw(1).tolist()


def test_only_sold_tickets_play(run):
    cards = bf.CardSet.random(60, seed=1, variant=90)
    cards.write("a.csv")
    wins = cards.winners(draw := cards.draw(2), pattern="full house", places=2)
    (unsold, second), (_, call) = wins["id"], wins["call"]
    sold = ",".join(id for id in cards.ids if id != unsold)
    game = f"--calls '{' '.join(map(str, draw[:call]))}' --pattern 'full house'"
    assert "Place 2, alone" in run(f"verify a.csv {second} {game}").stdout
    claim = run(f"verify a.csv {second} {game} --sold {sold}").stdout
    assert ("Place 1: it wins alone." in claim, cards.code in claim) == (True, True)
    refused = run(f"verify a.csv 0{unsold} {game} --sold {sold}", 1).stdout
    assert refused.startswith(f"Ticket {unsold} was not sold")
    assert "no card has the id '61'" in run(f"verify a.csv 61 {game} --sold {sold}", 2).stderr
    for line in (f"winners a.csv {game}", "calls a.csv --seed 2 --pattern 'full house'"):
        shown = run(f"{line} --sold {sold}").stdout
        assert f"59 90-ball tickets, set {cards.code}" in shown
        assert f" {second}\n" in shown
    assert "--sold: no card has the id '99'" in run(f"winners a.csv {game} --sold 1-99", 2).stderr
    assert "need a FILE" in run("calls --sold 1-9", 2).stderr
