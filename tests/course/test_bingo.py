import pickle
import re
from collections import Counter

import pytest

import bingo_fast as bf
import oracle
from support import DATA, chi_squared_z

SAMPLE = (DATA / "games/corners-first.txt").read_text("utf-8")
*GRID, STREAM = SAMPLE.splitlines()


def read(path):
    game = bf.Bingo()
    game.read(path)
    return game


def test_corners_win():
    game = read(DATA / "games/corners-first.txt")
    assert game.play_game() == game.play_game() == 63
    assert pickle.loads(pickle.dumps(game)).play_game() == 63


def test_written_games_have_the_format_and_the_oracles_answer(tmp_path):
    writer, path = bf.Bingo(1), tmp_path / "game.txt"
    for _ in range(30):
        writer.write(path)
        assert re.fullmatch(rb"(([ \d]\d ){4}\d\d\n){5}(\d\d? ){74}\d\d?\n", path.read_bytes())
        game = read(path)
        numbers = [game.card[row][column] for row, column in oracle.CELLS]
        call = oracle.win_call(numbers, game.stream, oracle.PATTERNS["line-or-corners"])
        assert game.play_game() == game.stream[call - 1]


def test_a_seed_repeats_even_after_a_failed_write(tmp_path):
    first, second = bf.Bingo(5), bf.Bingo(5)
    with pytest.raises(FileNotFoundError):
        second.write(tmp_path / "missing" / "game.txt")
    first.write(tmp_path / "a")
    second.write(tmp_path / "b")
    assert (tmp_path / "a").read_text("utf-8") == (tmp_path / "b").read_text("utf-8")


def test_shuffle_is_uniform():
    game, counts = bf.Bingo(2), Counter()
    for _ in range(24_000):
        items = list("abcd")
        game.shuffle(items)
        counts["".join(items)] += 1
    assert len(counts) == 24
    assert abs(chi_squared_z(list(counts.values()))) < 4
    game.shuffle([])
    with pytest.raises(TypeError):
        game.shuffle((1, 2))


@pytest.mark.parametrize(
    "text",
    [
        SAMPLE.replace("\n", " \r\n"),
        SAMPLE.replace("\n", "\r"),
        SAMPLE.replace("\n", "\n\n").replace(" ", "\t"),
        SAMPLE.replace("\n", " "),
        "\n".join(SAMPLE.split()),
        "B I N G O\n" + SAMPLE,
        "Game 3\n" + SAMPLE.replace("  0 ", " FREE "),
        SAMPLE.replace("  0 ", " free space "),
        SAMPLE.replace("  0 ", " * "),
        SAMPLE.replace("  0 ", " "),
        "\n".join([*GRID, "", "Calls:", re.sub(r"((\d+ ){10})", "\\1\n", STREAM)]),
        "\n".join([*GRID, STREAM.replace(" ", ", ")]),
        "\n".join(",".join(line.split()) for line in SAMPLE.splitlines()),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_forms_of_a_game_file(write, text, encoding):
    game, clean = read(write(text, encoding=encoding)), read(DATA / "games/corners-first.txt")
    assert (game.card, game.stream) == (clean.card, clean.stream)


def test_a_stream_in_the_order_of_the_board_has_no_counter(write):
    rows = [" ".join(map(str, range(ball, 76, 15))) for ball in range(1, 16)]
    assert read(write("\n".join(GRID + rows))).stream[:6] == (1, 16, 31, 46, 61, 2)


def test_an_invalid_card_reads_with_a_warning(write):
    with pytest.warns(UserWarning, match="70 under B .cell B2.*2 under O .cell O2"):
        game = read(write(SAMPLE.replace(" 2 30 44 59 73", "70 30 44 59  2")))
    assert game.play_game() == 63


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SAMPLE.replace(" 75\n", " 56\n"), "line 6.*missing: 75; repeated: 56"),
        (SAMPLE.replace(" 75\n", "\n"), "missing: 75"),
        (SAMPLE.replace(" 75\n", " 76\n"), "76 is not a ball"),
        (SAMPLE.replace("10 26 38", "10 38"), "four numbers in row 4"),
        (SAMPLE.replace("10 26 38", "10 2b 38"), "'2b' under I"),
        ("\n".join(GRID), "missing: 1, 2, 3"),
        ("", "no card found"),
        (SAMPLE + " " * 2**20, "1 MiB"),
    ],
    ids=range(8),
)
def test_a_bad_file_leaves_the_game_as_it_was(write, text, cause):
    game = read(DATA / "games/corners-first.txt")
    with pytest.raises(bf.BingoError, match=cause):
        game.read(write(text))
    assert game.play_game() == 63


def test_play_before_read():
    with pytest.raises(bf.BingoError, match="read"):
        bf.Bingo().play_game()
