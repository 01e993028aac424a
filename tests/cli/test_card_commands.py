import json
import re

import bingo_fast as bf


def test_columns_are_named(run, tmp_path):
    (tmp_path / "log.csv").write_text("Game 1,Game 2\n50,12\n7,16\n28,36\n9,57\n41,67\n")
    cards = "DATA/misread/serial-and-card.csv"
    assert run(f"verify {cards} 101 --calls log.csv --calls-column 'Game 2'").stdout
    run(f"verify {cards} 101 --calls log.csv --calls-column 'Game 1'", status=1)
    assert "--calls-column" in run(f"verify {cards} 101 --calls log.csv", status=2).stderr
    assert "ambiguous" in run(f"verify {cards} 5501 --calls 7 --id-column serial", status=2).stderr
    audit = run(f"audit {cards} --id-column serial --format json", status=1)
    assert "5501" in json.dumps(json.loads(audit.stdout))
    assert "'nr'" in run(f"simulate --set {cards} --id-column nr", status=2).stderr


def test_tickets(run):
    assert "12 90-ball tickets" in run("deal 12 -o t.csv --variant 90 --seed 1").stdout
    top = " ".join(map(str, bf.CardSet.random(12, seed=1, variant=90).numbers[2, :5]))
    run(f"verify t.csv 3 --calls '{top}' --pattern top-line")
    run(f"verify t.csv 3 --calls '{top}' --pattern 'full house' --variant 90", status=1)
    assert "1 to 90" in run("verify t.csv 3 --calls 91", status=2).stderr
    assert json.loads(run("audit t.csv --pattern early-five --format json").stdout)["forms_strips"]
    for line in ("audit t.csv", "verify t.csv 3 --calls 7", "simulate --set t.csv"):
        assert re.search("90-ball.*80-ball", run(f"{line} --variant 80", status=2).stderr)


def test_several_files_are_audited_as_one_set(run):
    cards = bf.CardSet.random(6, seed=1)
    cards[:3].write("a.csv")
    bf.CardSet(cards.numbers[3:]).write("b.json")
    data = json.loads(run("audit a.csv b.json --format json").stdout)
    assert (data["cards"], data["duplicate_ids"], data["code"]) == (6, [], None)
    bf.CardSet(cards.numbers[[5, 1]]).write("c.html")
    text = run("audit a.csv b.json c.html", status=1).stdout
    assert re.search(r"a.csv:2, c.html:2\n +cards b.json:3, c.html:1", text)
    assert "cards.csv, line 3" in run("audit a.csv DATA/bad/two-invalid-cards.csv", status=1).stdout
    run("deal 6 --variant 90 -o t.csv")
    assert "75-ball for a.csv, but 90-ball for t.csv" in run("audit a.csv t.csv", status=2).stderr


def test_calls_that_look_numbered_do_not_refuse_a_winner(run):
    bf.CardSet([[1, 7, 2, 9, 3, *bf.BingoCard.MY_WINNER[5:]]]).write("a.csv")
    done = run("verify a.csv 1 --calls '1 7 2 9 3 40'")
    assert "completed line on call 5" in done.stdout
    assert not done.stderr
