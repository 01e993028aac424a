"""Files that are easy to misread. Each gives its right value or its true cause, and no warning."""

import json
import re

import pytest

import bingo_fast as bf
from support import DATA

CAUSES = {
    "misread/count-line.txt": "line 1: 'Calls: 3' may be a title or a call",
    "misread/balls-remaining.json": "no list of calls is under 'calls'.*'history'.*column=",
    "misread/tick-list.csv": "line 2: 'x' under 'Called' differs",
    "misread/two-column-pairs.csv": "two columns named 'ball'",
    "misread/full-75-number-call.csv": "several columns: 'Number', 'Call'.*column=",
    "misread/times-unordered.csv": "line 3: the times run backwards",
    "misread/newest-first-1pm.csv": "line 3: the times run backwards",
    "misread/pandas-index-beats-call.csv": "line 2: '3' under 'call' counts down",
    "misread/two-games-side-by-side.csv": "several columns: 'Game 1', 'Game 2'.*column=",
    "misread/calls-with-prefix.txt": "line 1: '==> Announcing: B 13' may be a title or a call",
    "misread/dashed-calls.txt": "line 1: '7-12-45 8 9' may be a title or a call",
    "misread/word-before-first-ball.txt": "line 1: 'Draw 17' may be a title or a call",
    "misread/ids-below-with-title.csv": "line 4: this card has no title above it",
    "misread/unlabelled-total.csv": "line 8: '12' is not a card",
    "misread/label-colon-numbers.txt": "line 1: card 1 has 'Hall 1:15' under B",
    "misread/json-without-outer-braces.json": "line 2: not valid JSON",
    "misread/no-column-ranges.csv": 'fit no variant.*variant="5x5 of 75"',
    "misread/extra-card-key.json": "the key 'bonus' is left over",
    "misread/too-few-ids.json": "the key 'ids' is left over",
    "awkward/calls-then-free-boards.txt": "line 1: .* several numbers in one cell",
    "awkward/cell-per-row.csv": "give each card a row or a block",
    "awkward/columns-1-to-10.json": "ticket 1 has 40 in .* the columns run 1-10, 11-20",
    "awkward/id-colon-brackets.txt": r"line 1: .* has '70412: \[\[2' under B",
    "awkward/json-one-game-in-list.json": "item 1: this item is a whole game",
    "awkward/json-several-games.json": "item 1: this item is a whole game",
    "awkward/not-tickets-fifteen.json": 'fit no variant.*variant="3x5 of 30"',
    "awkward/null-id.json": "item 1: this ticket has no id",
    "awkward/one-block-joined-80.txt": "line 11: '19-22-41-65' belongs to no card",
    "awkward/sql-id-keeps-bracket.sql": "an SQL dump",
    "awkward/sql-quoted-ticket.sql": "an SQL dump",
}


def expected(*folders):
    files = ((it, json.loads((DATA / it / "expected.json").read_text("utf-8"))) for it in folders)
    return {f"{folder}/{name}": right for folder, each in files for name, right in each.items()}


LOOSE, STRICT = expected("misread", "awkward"), expected("strict")


@pytest.mark.parametrize("name", LOOSE)
def test_cards_and_calls(name):
    right = LOOSE[name]
    variant = right.get("variant") or "75"

    def is_right():
        if "calls" in right:
            return bf.read_calls(DATA / name, variant=variant).tolist() == right["calls"]
        cards = bf.CardSet.read(DATA / name)
        return cards == bf.CardSet(right["numbers"], right["ids"], variant=variant)

    if name in CAUSES:
        assert not right["must_read"]
        with pytest.raises(bf.BingoError, match=CAUSES[name]):
            is_right()
    else:
        assert is_right()


READERS = {
    "calls": lambda path: bf.read_calls(path).tolist(),
    "cards": bf.CardSet.read,
    "words": lambda path: [texts and list(texts) for texts in bf.read_words(path)],
    "players": bf.read_players,
}


@pytest.mark.parametrize("name", STRICT)
def test_every_reader(name):
    right = STRICT[name]
    read, options = READERS[right["kind"]], right.get("options", {})
    if right["must_read"] or name == "strict/numbered-under-a-header.csv":
        assert read(DATA / name, **options) == right["value"]
        return
    with pytest.raises(bf.BingoError) as caught:
        read(DATA / name, **options)
    said = str(caught.value).replace(str(DATA / name), "")
    assert re.search(right["cause"], said)
    assert "never" not in right or not re.search(right["never"], said)


@pytest.mark.parametrize(
    ("name", "cause", "column", "drawn"),
    [
        ("void-call.csv", "line 15: 'VOID' under 'note'", "ball", 14),
        ("deck-and-count.json", "the keys are 'deck', 'drawn'", "deck", 75),
    ],
)
def test_a_doubtful_log_is_read_only_with_its_column(name, cause, column, drawn):
    with pytest.raises(bf.BingoError, match=cause) as caught:
        bf.read_calls(DATA / "doubtful" / name)
    assert caught.value.option == "column"
    assert len(bf.read_calls(DATA / "doubtful" / name, column=column)) == drawn


def test_a_title_that_says_newest_first():
    with pytest.raises(bf.BingoError, match="line 1: 'Newest first' says that the newest"):
        bf.read_calls(DATA / "doubtful/newest-first.txt")
