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
        ("", "{ball} 19:{n:02}:30\n"),
        ("2026-12-25 19:30\n", "{ball}\n"),
        ("St Mary's 75-ball bingo, 7pm, 12 May\n", "{ball}\n"),
        ("Called numbers\n", "{n}. {ball}\n"),
        (",call,ball\n", "{n},{n},{ball}\n"),
        ("id,ball,players\n", "5{n:02},{ball},12\n"),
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
        ("Ball\n42, 17, 5\n63, 8", [42, 17, 5, 63, 8]),
        ("Session 2\nGame 3\n12 May 2024\n19:30\n#3\n42, 17", [42, 17]),
        ("Game 1: 42, 17, 5, 63", [42, 17, 5, 63]),
        ("Called N-42\nCalled B-9 BINGO!", [42, 9]),
        ("1. 42\n2. 17\n3. 55\n4.\n5.", [42, 17, 55]),
        ("Ball #,Number\n1,42\n2,17\n3,5", [42, 17, 5]),
        ("Call,Ball\n3,5\n2,17\n1,42\n4,", [42, 17, 5]),
        ("call,ball\nNaN,42\n2,9\n3,7,winner", [42, 9, 7]),
        ("ball,remaining\n42,74\n9,73\n7,72", [42, 9, 7]),
        ('[{"ball": 42, "t": 5}, {"t": 9, "ball": 17, "won": true}]', [42, 17]),
        ('{"calls": "42 17 5", "winners": [7]}', [42, 17, 5]),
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
        ("#REF!\n17\n5", "line 1: '#REF!' is not a ball"),
        ('{"calls": [NaN, 17, 5]}', "item 1: 'NaN' is not a ball"),
        ("n/a\n17\n5", "line 1: 'n/a' is not a ball"),
        ("5 76", "76 is not a ball"),
        ("5 0 7", "0 is not a ball"),
        ("5 -7", "'-7' is not a ball"),
        ("5 7.5", "'7.5' is not a ball"),
        ("4x\n5", "'4x' is not a ball"),
        ("X12\n5", "'X12' is not a ball"),
        ("5\nnine\n7", "line 2: 'nine' is not a ball"),
        ("1,42\n2,9\n4,7\n5,8", "line 3: call 3 should come here"),
        ("1,42\n2\n3,7\n4,8", "line 2: a numbered call needs exactly one ball"),
        ("call,ball\n1,NaN\n2,9", "line 2: 'NaN' is not a ball"),
        ("call,ball\n1,42\n2,\n3,7", "line 3: this call has no ball"),
        ("call,ball\n1,42\n2,9\n4,7\n5,8", "line 4: call 3 should come here"),
        ("call,ball\n1,\n2,\n3,", "no balls"),
        ("time,ball\n19:03,7\n19:02,9\n19:01,42", "times run backwards"),
        ("B: 13 2\nI: 20\nN: 33 41", "'B:' is not a ball"),
        ("N.42\nB9", "'N.42' is not a ball"),
        ("42\n??\n17", "line 2"),
        ("17,52,15:47,25", "'15:47' is not a ball"),
        ("3\nN-42\nB-9", "'3' is unlike the other balls"),
        (".ball\n1,42\b2,9\n3,73", "line 2"),
        ("First 42\n9\n7", "line 1: 'First 42' may be a title or a call"),
        ("", "no balls"),
    ],
)
def test_bad_logs(write, text, cause):
    with pytest.raises(bf.BingoError, match=cause):
        bf.read_calls(write(text))
