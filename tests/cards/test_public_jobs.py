"""What the commands do with cards and files, done from Python."""

import pytest

import bingo_fast as bf
from support import DATA

FRUIT = [f"fruit {n}" for n in range(130)]


def test_dealt_cards_are_the_seeds_without_their_twins():
    dealt = bf.CardSet.deal(40, pattern="blackout", variant="3x3 of 12", seed=1)
    stream = bf.CardSet.random(40 + dealt.passed_over, variant="3x3 of 12", seed=1)
    firsts = {}
    for face in stream.numbers.tolist():
        firsts.setdefault(frozenset(face), face)
    assert dealt.passed_over > 0
    assert dealt.numbers.tolist() == [*firsts.values()]


@pytest.mark.parametrize("variant", [None, 90])
def test_cards_with_no_twins_are_dealt_as_they_come(variant):
    dealt = bf.CardSet.deal(60, seed=1, variant=variant)
    assert (dealt, dealt.passed_over) == (bf.CardSet.random(60, seed=1, variant=variant), 0)


@pytest.mark.parametrize(
    ("count", "asked", "variant"),
    [
        (31, None, "3x3 of 31"),
        (32, None, "4x4 of 32"),
        (30, "5x5 free", "5x5 of 30 free"),
        (75, 75, "75"),
    ],
)
def test_words_tell_the_variant(count, asked, variant):
    words, clues = FRUIT[:count], FRUIT[1 : count + 1]
    dealt = bf.CardSet.deal(5, words=iter(words), clues=clues, variant=asked, seed=1)
    assert dealt == bf.CardSet.random(5, variant=variant, seed=1).with_words(words, clues)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"words": []}, "^the list ends after 0 words"),
        ({"words": FRUIT}, "^'fruit 120' is word 121 of 130"),
        ({"clues": FRUIT}, "clues need words"),
        ({"words": FRUIT[:9], "pattern": "blackout"}, "only 1 "),
    ],
)
def test_a_deal_that_cannot_be_made(options, cause):
    with pytest.raises(bf.BingoError, match=cause):
        bf.CardSet.deal(5, **options)


def test_several_files_are_written_or_none(tmp_path):
    cards, names = bf.CardSet.random(3, seed=1), [tmp_path / "a.csv", tmp_path / "b.html"]
    cards.write(names, title="Fair", dry_run=True)
    for dry_run in (True, False):
        with pytest.raises(FileNotFoundError):
            cards.write([*names, tmp_path / "missing/c.csv"], dry_run=dry_run)
    with pytest.raises(bf.BingoError, match="empty"):
        cards.write([])
    assert not [*tmp_path.iterdir()]
    cards.write(names, title="Fair")
    assert [*map(bf.CardSet.read, names)] == [cards, cards]


@pytest.mark.parametrize("ids", [range(7, 10), range(9, 6, -1), range(-1, 2), range(0, 6, 2)])
def test_any_range_gives_ids(ids):
    cards = bf.CardSet.random(3, seed=1)
    assert bf.CardSet(cards, ids) == bf.CardSet(cards.numbers, [*map(str, ids)])
    with pytest.raises(bf.BingoError, match="2 cards need as many ids"):
        bf.CardSet(cards[:2], ids)


def test_files_are_audited_with_their_invalid_cards(tmp_path):
    assert len(bf.audit_files(DATA / "bad/two-invalid-cards.csv").invalid) == 2
    cards, first, second = bf.CardSet.random(3, seed=1), tmp_path / "a.csv", tmp_path / "b.json"
    cards.write(first)
    cards[2:].write(second)
    assert bf.audit_files(first, pattern="x") == cards.audit(pattern="x")
    assert bf.audit_files([first, second]).duplicates == [[f"{first}:3", f"{second}:3"]]


def test_a_set_reads_its_own_kind_of_calls(write):
    tickets = bf.CardSet.random(6, variant=90)
    worded = bf.CardSet.deal(2, words=FRUIT[:12])
    assert tickets.read_calls(write("88\n7\n")).tolist() == [88, 7]
    assert tickets.parse_calls("88 7").tolist() == [88, 7]
    assert worded.read_calls(write("Fruit 3\nfruit 0\n")).tolist() == [4, 1]
    assert worded.parse_calls("Fruit 3, fruit 0").tolist() == [4, 1]
