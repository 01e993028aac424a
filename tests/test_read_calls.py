import json

import pytest

import bingo_fast as bf
from support import DATA

BALLS = [int(ball) for ball in (DATA / "calls/plain.txt").read_text().replace(",", " ").split()]


@pytest.mark.parametrize("name", ["lettered.txt", "numbered.txt", "plain.txt"])
def test_samples(name):
    assert len(BALLS) == 37
    assert bf.read_calls(DATA / "calls" / name).tolist() == BALLS


@pytest.mark.parametrize(
    ("head", "entry"),
    [
        ("", "{ball}\n"),
        ("", "{ball}.0;"),
        ("Ball\n", "{ball}\n"),
        ("Game 3\n\n", "{letter} {ball}\r\n"),
        ("Bingo night, 2026-12-25\n", "{ball} "),
        ("Calls: ", "{ball}, "),
        ("# from the hall\n", "{letter}{ball} "),
        ("", "{n}. {ball}\n"),
        ("", "{n}) {letter}-{ball} "),
        ("", "{n}\t{letter}\t{ball}\n"),
        ("call,ball\n", "{n},{ball}\n"),
        ("#;Number\n", "{n};{ball}\n"),
        ("ball,call\n", "{ball},{n}\n"),
        ("game,call,letter,number,time\n", "3,{n},{letter},{ball},19:{n:02}:07\n"),
        ("ball,caller\n", "{ball},desk\n"),
        ("", "19:{n:02}:30 {letter}-{ball}\n"),
    ],
)
@pytest.mark.parametrize("count", [1, 2, 3, 37])
def test_forms_of_a_log(write, head, entry, count):
    calls = enumerate(BALLS[:count], 1)
    entries = (entry.format(n=n, ball=ball, letter="BINGO"[(ball - 1) // 15]) for n, ball in calls)
    assert bf.read_calls(write(head + "".join(entries))).tolist() == BALLS[:count]


@pytest.mark.parametrize(
    ("text", "balls"),
    [
        ("1 2 3 4 5", [1, 2, 3, 4, 5]),
        ("1\n2\n3\n4", [1, 2, 3, 4]),
        ("1, 42, 2, 9", [1, 42, 2, 9]),
        ("1,42\n2,9\n", [42, 9]),
        ("3,7\n2,9\n1,42\n", [42, 9, 7]),
        ("1,2,3\n42,9,7\n", [42, 9, 7]),
        ("Call 1: N-42\nCall 2: B-9\nCall 3: B-7", [42, 9, 7]),
        ("Call 1: N-42", [42]),
        (json.dumps([42, "B-9"]), [42, 9]),
        (json.dumps({"calls": [{"call": 1, "ball": 42}, {"call": 2, "ball": 9}]}), [42, 9]),
    ],
)
def test_counters_and_balls_that_look_like_them(write, text, balls):
    assert bf.read_calls(write(text)).tolist() == balls


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ((DATA / "bad/wrong-letter.txt").read_text(), "line 1: 16 is not under B"),
        ("5\n9\n5", r"ball 5 is called twice, on call 1 \(line 1\) and on call 3 \(line 3\)"),
        ("5 76", "76 is not a ball"),
        ("5 0 7", "0 is not a ball"),
        ("5 -7", "'-7' is not a ball"),
        ("5 7.5", "'7.5' is not a ball"),
        ("4x\n5", "'4x' is not a ball"),
        ("X12\n5", "'X12' is not a ball"),
        ("5\nnine\n7", "line 2: 'nine' is not a ball"),
        ("1,42\n2,9\n4,7\n5,8", "line 3: call 3 should come here"),
        ("1,42\n2\n3,7\n4,8", "line 2: a numbered call needs one ball"),
        ("call,ball\nNaN,42\n2,9\n3,7\n4,8", "line 2: 'NaN' is not a ball"),
        ("call,ball\n1,\n2,\n3,", "line 2: 'blank.*' is not a ball"),
        ("", "no balls"),
    ],
)
def test_bad_logs(write, text, cause):
    with pytest.raises(bf.BingoError, match=cause):
        bf.read_calls(write(text))


def test_doubtful_lines_are_named(write):
    with pytest.warns(UserWarning, match="line 1: taken as a title, so 42 is not a call"):
        assert bf.read_calls(write("First 42\n9\n7")).tolist() == [9, 7]
    with pytest.warns(UserWarning, match="line 3: 'BINGO!' is not a ball"):
        assert bf.read_calls(write("9\n7\nBINGO!")).tolist() == [9, 7]
