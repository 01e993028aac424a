"""Data that could pass for a title or a note is read, or else refused at its own line."""

import pytest

import bingo_fast as bf

CARDS = bf.CardSet.random(3, seed=1)
BLOCKS = [[" ".join(map(str, row)) for row in grid] for grid in CARDS.grids.tolist()]


def refused(read, path, cause, line, **options):
    with pytest.raises(bf.BingoError, match=cause) as caught:
        read(path, **options)
    assert caught.value.place.line == line


@pytest.mark.parametrize("header", [None, True])
def test_a_pair_that_could_be_a_header_drops_no_words(write, header):
    path = write("big,small\nquestion,answer\nhot,cold\n", "opposites.csv")
    refused(bf.read_words, path, "'question, answer' the header", 2, header=header)
    pairs = ("big", "question", "hot"), ("small", "answer", "cold")
    assert bf.read_words(path, header=False) == pairs
    assert (
        bf.read_words(write(f"Word,Opposite\n{path.read_text('utf-8')}", "a.csv"), header=True)
        == pairs
    )


def test_a_title_in_two_cells_is_passed_over_once_the_header_is_named(write):
    path = write("Year 3,Autumn\nWord,Clue\nhot,cold\n", "a.csv")
    assert bf.read_words(path, word_column="Word") == (("hot",), ("cold",))


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
def test_a_heading_and_the_header_option_drop_no_word(write, name):
    path = write("# Fruit\n\n- apple\n- pear\n", name)
    assert bf.read_words(path, header=True) == (("apple", "pear"), None)
    refused(
        bf.read_words, write("# Fruit\n\napple\npear\n", name), "'apple' may be", 3, header=True
    )


@pytest.mark.parametrize(
    ("text", "cause", "line"),
    [
        ("|Word|Clue|\n|-|-|\n|hot|cold|\n\n- Bring pens\n", "a table too", 5),
        ("apple\npear\nfig\n\n- note\n", "'apple' is not in the list", 1),
        ("- apple\n- pear\n- plum\n\nfig\n", "'fig' is not in the list", 5),
        ("apple\npear\n---\nfig\n", "renders as a heading", 1),
    ],
)
def test_markdown_accounts_for_all_its_text(write, text, cause, line):
    refused(bf.read_words, write(text, "a.md"), cause, line)


def test_a_card_with_lettered_balls_is_no_title(write):
    lettered = [" ".join(map("{}{}".format, "BINGO", row.split())) for row in BLOCKS[0]]
    for blocks in ([lettered, BLOCKS[1]], [lettered]):
        text = "\n\n".join(map("\n".join, blocks))
        refused(bf.CardSet.read, write(text), "balls with their letters", 1)


@pytest.mark.parametrize("short", range(3))
def test_the_block_that_lacks_a_row_is_the_one_named(write, short):
    blocks = [block[: 4 if at == short else 5] for at, block in enumerate(BLOCKS)]
    refused(bf.CardSet.read, write("\n\n".join(map("\n".join, blocks))), "4 rows", 6 * short + 1)


def test_tickets_in_columns_may_have_a_cell_that_is_blank_on_all(write):
    tickets = bf.CardSet.random(2, seed=1, variant=90)
    cells = tickets.grids.reshape(2, 27).T.tolist()
    assert [0, 0] in cells
    rows = [f"R{at // 9 + 1}C{at % 9 + 1},{a or ''},{b or ''}" for at, (a, b) in enumerate(cells)]
    assert bf.CardSet.read(write("\n".join(["id,1,2", *rows]), "a.csv")) == tickets


@pytest.mark.parametrize(
    ("text", "cause", "line"),
    [
        ("42\n7\n2 line\n18\n", "'2 line'|'line'", 3),
        ("Newest to oldest\n42\n7\n", "newest call is first", 1),
        ("42 7 63 12?\n", r"'12\?' is no ball", 1),
        ("42/7/63/18/55\n", "no balls found", 1),
        ("1,42\n2,7\n4,63\n5,18\n6,55\n7,30\n", "'4' in column 1 is out of turn", 3),
        ("Ball,Number\n1,42\n2,7\n3,63\n", 'column="Number"', 2),
    ],
)
def test_a_log_is_refused_for_its_true_cause(write, text, cause, line):
    refused(bf.read_calls, write(text), cause, line)


def test_a_night_above_the_header_is_no_title(write):
    refused(bf.read_players, write("1/2,120\ndate,players\n9/2,80\n"), "above the header", 1)
