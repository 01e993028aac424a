import pickle

import bingo_fast as bf
from support import DATA


def test_the_code_on_old_paper_stays_right():
    assert bf.CardSet.random(6, seed=1).code == "KMK3K4"
    assert bf.CardSet.random(6, seed=1, variant=90).code == "8MVC5D"


def test_the_code_follows_from_the_numbers_and_their_order():
    cards = bf.CardSet.random(6, seed=1)
    assert bf.CardSet(cards, ["a", "b", "c", "d", "e", "f"]).code == cards.code
    swapped = cards.numbers.copy()
    swapped[5, [22, 23]] = swapped[5, [23, 22]]
    others = [cards, cards[:5], cards[::-1], bf.CardSet(swapped)]
    assert len({other.code for other in others}) == 4


def test_every_card_of_a_large_set_counts():
    cards = bf.CardSet.random(2**16 + 1, seed=1, variant=30)
    changed = cards.numbers.copy()
    changed[-1, [0, 1]] = changed[-1, [1, 0]]
    assert bf.CardSet(changed).code != cards.code


def test_audits_and_verdicts_show_the_code():
    cards = bf.CardSet.random(6, seed=1)
    for finding in (cards.audit(), cards.verify(1, [1, 2])):
        assert pickle.loads(pickle.dumps(finding)).to_dict()["code"] == "KMK3K4"
        assert "KMK3K4" in str(finding)
        assert "KMK3K4" in finding._repr_html_()


def test_released_pickles_have_no_code():
    things = pickle.loads((DATA / "release-0.1/objects-5.pickle").read_bytes())
    for finding in (things["Audit"], things["Verdict"]):
        assert finding.to_dict()["code"] is None
        assert "Set code" not in str(finding)
