"""Lists of words as people keep them."""

import datetime
import json
import zipfile

import openpyxl
import pytest
from openpyxl.styles import Font

import bingo_fast as bf
from support import DATA

SAMPLES = json.loads((DATA / "lists/expected.json").read_text("utf-8"))
LIST = ("fig", "salt, pepper", "cr\xe8me", "12")
HINTS = ("a fruit", "two; spices", "rich", "3 x 4")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("name", "text", "clues"),
    [
        ("a.txt", "fig\nsalt, pepper\ncr\xe8me\n12", None),
        ("a.txt", "\r\n fig\t\r\nsalt, pepper \r\n\xa0\r\ncr\xe8me\r\n12\r\n\r\n", None),
        ("a.csv", 'Word\nfig\n"salt, pepper"\ncr\xe8me\n12', None),
        ("a.csv", 'fig,\n"salt, pepper",\n,\ncr\xe8me,\n12,', None),
        (
            "a.csv",
            'Word,Clue\nfig,a fruit\n"salt, pepper",two; spices\ncr\xe8me,rich\n12, 3 x 4',
            HINTS,
        ),
        (
            "a.CSV",
            'Food;\n\nWORD;Clue\nfig;a fruit\nsalt, pepper;"two; spices"\ncr\xe8me;rich\n12;3 x 4',
            HINTS,
        ),
        (
            "a.tsv",
            "No\tQuestion\tAnswer\n1\ta fruit\tfig\n2\ttwo; spices\tsalt, pepper\n"
            "3\trich\tcr\xe8me\n4\t3 x 4\t12",
            HINTS,
        ),
    ],
)
def test_lists_as_people_save_them(name, text, clues, encoding, write):
    assert bf.read_words(
        write(text, name, encoding), encoding="cp1252" if "cp" in encoding else None
    ) == (LIST, clues)


@pytest.mark.parametrize("name", SAMPLES)
def test_every_sample_gives_its_words_or_its_cause(name):
    right, path = SAMPLES[name], DATA / "lists" / name
    if not right["must_read"] and name != "stray-quote.txt":
        with pytest.raises(bf.BingoError, match=right["cause"]):
            bf.read_words(path)
        if "options" not in right:
            return
    words, clues = bf.read_words(path, **right.get("options", {}))
    assert (list(words), clues and list(clues)) == (right["words"], right["clues"])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "# Food\n## Fruit\nfig\nyam\n# More\npear"),
        ("a.txt", "\u2022\tfig\n\u2022\tyam\n\u2022pear"),
        ("a.txt", "* fig\n- [ ] yam\n + pear"),
        ("a.txt", "\u27a2 fig\n[ ] yam\n\u30fbpear"),
        ("a.md", "---\ntags:\n- a\n---\n- _fig_\n<!--\n- b\n-->\n- yam\n* * *\n- pear"),
        ("a.md", "Food\n====\n```\nfig\nyam\npear\n```"),
        ("a.md", "| No | Word |\n|:-|:-:|\n| 1 | **fig** |\n| 2 | yam |\n| 3 | pear |"),
        ("a.txt", "1.\tfig\n2.\tyam\n3.\tpear"),
        ("a.txt", "1)fig\n(2) yam\n3 - pear"),
        ("a.txt", "# A\n1. fig\n2. yam\n# B\n1. pear"),
        ("a.txt", '["fig", "yam",\n "pear"]'),
        ("a.csv", "1. fig\n2. yam\n3. pear"),
        ("a.md", "Food\n====\nSome, to eat.\n\n- **fig**\n- [yam](x.html)\n\n---\n* pear"),
        ("a.md", "1. fig\n1. yam\n1. pear"),
        ("a.md", "# Food\nfig\nyam\npear"),
        ("a.md", "# Food\n\n| Fruit |\n|---|\n| fig |\n| yam |\n| pear |"),
        ("a.csv", "No,Word\n1,fig\n2,yam\n3,pear"),
        ("a.csv", "Food\nYear 3\nWord,Clue\nfig,\nyam,\npear,"),
        ("a.csv", ",word\n0,fig\n1,yam\n2,pear"),
    ],
)
def test_marks_are_dropped(name, text, write):
    assert bf.read_words(write(text, name)) == (("fig", "yam", "pear"), None)


@pytest.mark.parametrize(
    "words",
    [
        ("1. Mai", "3. Oktober", "Ostern"),
        ("1. Mai", "2. Mai", "3. Mai"),
        ("1 x 7", "2 x 7", "3 x 7"),
        ("1 - 1", "2 - 0", "3 - 2"),
        ("1 o'clock", "2 o'clock", "3 o'clock"),
        ("1:00", "2:15", "3:30"),
        ("1.5", "2.25", "3.75"),
        ("1", "2", "3"),
        ("-ing", "-5", "#tag", "+", "-", "*"),
        ("clue", "word", "list"),
        ("plot", "problem, solution", "theme"),
        ("1. Person Sg", "2. Person Sg", "1. Person Pl", "2. Person Pl"),
    ],
)
def test_what_only_looks_like_a_mark_stays(words, write):
    assert bf.read_words(write("\n".join(words))) == (words, None)
    assert bf.read_words(write("".join(f"- {word}\n" for word in words))) == (words, None)


@pytest.mark.parametrize(
    ("text", "options", "clues"),
    [
        ("Sum,Answer\n1 x 7,7\n2 x 7,14", {"header": True}, True),
        ("No,Sum,Answer\n1,1 x 7,7\n2,2 x 7,14", {"clue_column": "sum"}, True),
        ("Question,Total\n1 x 7,7\n2 x 7,14", {}, True),
        ("Answer,Level,Question\n7,a,1 x 7\n14,b,2 x 7", {}, True),
        ("Total,Sum\n7,1 x 7\n14,2 x 7", {"header": True}, True),
        ("7,1 x 7\n14,2 x 7", {"header": False}, True),
        ("Sevens\nSum,Total\n1 x 7,7\n2 x 7,14", {"clue_column": "sum"}, True),
        ("Sum,Total\n1 x 7,7\n2 x 7,14", {"word_column": "Total"}, False),
        ("Clue,Total,Word\n1 x 7,7,a\n2 x 7,14,b", {"word_column": "Total"}, True),
        ("a,1 x 7,7\nb,2 x 7,14", {"header": False, "word_column": "3", "clue_column": "2"}, True),
        ("a,7\nb,14", {"word_column": "2", "header": False}, False),
        ("Word,Clue\n7,1 x 7\nWord,Clue\n14,2 x 7", {}, True),
        ("Sevens\n7\n14", {"header": True}, False),
        ("Sevens\nAnswers\n7\n14", {"header": True}, False),
    ],
)
def test_headers_and_columns(text, options, clues, write):
    expected = ("7", "14"), ("1 x 7", "2 x 7") if clues else None
    for name, separator in (("a.csv", ","), ("a.csv", ";"), ("a.tsv", "\t")):
        assert bf.read_words(write(text.replace(",", separator), name), **options) == expected


@pytest.mark.parametrize(
    ("text", "words", "clues"),
    [
        ('fig,"red, round\nand sweet"\nyam,a', ("fig", "yam"), ("red, round and sweet", "a")),
        ("fig;soft\nyam;big, brown", ("fig", "yam"), ("soft", "big, brown")),
        ('"ice\ncream","cold\nand sweet"\nword,a', ("ice cream", "word"), ("cold and sweet", "a")),
        ("6,2 x 3\n8,2 x 4\n6,3 x 2\n6,1 x 6", ("6", "8"), ("2 x 3 or 3 x 2 or 1 x 6", "2 x 4")),
    ],
)
def test_cells_are_cut_where_they_were_meant(text, words, clues, write):
    assert bf.read_words(write(text, "a.csv"), header=False) == (words, clues)


@pytest.mark.parametrize(
    ("name", "text", "options", "cause"),
    [
        ("a.txt", "fig\nyam\n\nFIG", {}, "a.txt, line 4: 'FIG' repeats line 1"),
        ("a.csv", "6,2 x 3\n6,2 X 3", {"header": False}, "line 2: '6' repeats line 1"),
        ("a.txt", "\n \n", {}, "no words found"),
        ("a.txt", "# Food", {}, "no words found"),
        ("a.csv", "Word,Clue\n", {}, "no words found"),
        ("a.csv", "Word,Clue\nfig,a\n,b", {}, "line 3: the word is empty"),
        ("a.csv", "Word,Clue\nfig,a\nyam,big, brown", {}, "line 3: 'brown' is left over"),
        ("a.csv", 'fig\n"yam\npear\nplum', {}, "line 2: a quotation mark is never closed"),
        ("a.csv", 'fig\n"yam\npear\nplum 12"\nnut', {}, "line 2: the quotation .* on line 4"),
        ("a.csv", 'Word,Clue\nfig,"a\nyam,12"\nnut,b', {}, "line 2: the quotation .* on line 3"),
        ("a.csv", "Word,Clue\n-,-\nfig,a", {}, "line 2: this row has only dashes"),
        (
            "a.txt",
            "Food\n- fig\n- yam",
            {"header": False},
            "line 1: 'Food' has no bullet or number",
        ),
        ("a.txt", "1. fig\n2. yam\npear", {}, "line 3: 'pear' has no bullet or number"),
        ("a.txt", "Food\n----\nfig", {}, "line 2: '----' is no word"),
        ("a.txt", "1. fig\n2. yam\n4. pear\n5. nut", {}, "line 3: .* 4 is out of turn"),
        ("a.txt", "1 fig\n2 yam\n3 pear", {}, "line 1: the lines begin 1, 2, 3"),
        ("a.txt", "a) fig\nb) yam\nc) pear", {}, "line 1: the lines begin a, b, c"),
        ("a.md", "- Fruit\n  - fig", {}, "line 2: 'fig' is in a list within a list"),
        ("a.txt", "- fig\n\t- a fruit", {}, "line 2: '- a fruit' is in a list within"),
        ("a.md", "- fig\n- sweet\n  potato", {}, "line 2: .* runs over its line"),
        ("a.md", "- fig\n- ~~yam~~", {}, "line 2: .* crossed out"),
        ("a.md", "|#|Fruit|\n|-|-|\n|1|fig|\n|2|yam|", {}, "which columns"),
        ("a.csv", "Nr,Wort\n1,fig\n2,yam", {"header": True}, "which columns"),
        ("a.csv", "01,fig\n02,yam", {}, "a header.*--word-column"),
        ("a.csv", "Term,Week,Word\nAutumn,1,fig", {}, "which columns"),
        ("a.csv", "Word,Clue\nsie,she\nSie,you", {}, "line 3: 'Sie' repeats line 2"),
        ("a.csv", "Word,Clue\n# Week 1\nfig,a", {}, "line 2: '# Week 1' may be no word"),
        ("a.csv", "```csv\nWord,Clue\nfig,a\n```", {}, "line 4: '```' may be no word"),
        ("a.txt", "```\nfig\n```", {}, "line 1: '```' is no word"),
        ("a.txt", "Words\nfig", {}, "line 1: is 'Words' a title or header.*--no-header"),
        ("a.txt", "Food\n\nFig\nYam\nPear", {}, "line 1: is 'Food' a title"),
        ("a.csv", "Sum,Answer\n1 x 7,7", {}, "line 1: which columns"),
        ("a.csv", "7,1 x 7\n14,2 x 7", {}, "line 1: is '7, 1 x 7' a header"),
        ("a.json", '[{"word": "fig", "clue": ["a"]}]', {}, "item 1: .* is a list or an object"),
        ("a.json", '["fig"]', {"separator": ","}, "JSON has no lines to part"),
        ("a.txt", "fig", {"separator": ""}, "the separator is empty"),
        ("a.csv", "Country,Capital\nPeru,Lima", {}, "is 'Country, Capital' a header"),
        ("a.csv", "Food\nFruit,Kind\nfig,a", {"header": True}, "line 1: 'Food' is alone"),
        ("a.csv", "fig\nsalt, pepper\nyam", {"header": False}, "line 2: 'pepper' is left over"),
        ("a.csv", "Food\nWord\nfig", {}, "line 2: is 'Word' a header"),
        ("a.csv", "A,B,C\nfig,a,b", {"header": True}, "which columns of 'A, B, C'"),
        ("a.csv", "Word,Picture,Level\nfig,f.png,b", {}, "which columns"),
        ("a.csv", "1,5\n2\n2,5", {"header": False}, "line 1: does ',' part a word .* '1,5'"),
        ("a.csv", "Word\n0,5 kg\n1,25 kg", {}, "line 2: '5 kg' is left over"),
        ("a.csv", "a;b,c\nd;e,f", {"header": False}, "both ';' and ',' may part"),
        ("a.csv", "A,B\nfig,a", {"word_column": "C"}, "no column is named 'C' in 'A, B'"),
        ("a.csv", "A,A\nfig,a", {"word_column": "A"}, "two columns are named 'A'"),
        ("a.csv", "A,B\nfig,a", {"word_column": "A", "header": False}, "no header"),
        ("a.csv", "A,B\nfig,a", {"word_column": "A", "clue_column": "1"}, "different columns"),
        ("a.csv", "fig,a", {"word_column": "3", "header": False}, "column '3' is empty"),
        ("a.json", '{"words": ["fig"]}', {}, "one array of strings"),
        ("a.json", '["fig", 12]', {}, "item 2: .* not a string"),
        ("a.txt", "{\\rtf1 fig\\par}", {}, "RTF files are not read"),
        ("a.csv", "Word,Clue\nfig," + "a," * 200, {}, "line 2: over the limit of 200 columns"),
        ("a.json", "[{}]", {}, "no words found"),
        ("a.yml", "- fig", {}, "YAML files are not read"),
    ],
)
def test_bad_and_doubtful_lists(name, text, options, cause, write):
    with pytest.raises(bf.BingoError, match=cause):
        bf.read_words(write(text, name), **options)


@pytest.mark.parametrize(
    "title",
    ["Year 3\nClass 3B\n\n", "Trees\n\n", "Trees:\n", "Winter BINGO\n", "Words\n", "My list\n"],
)
@pytest.mark.parametrize("name", ["a.txt", "a.md"])
def test_first_lines_that_may_be_titles_are_a_question(title, name, write):
    words = ("oak", "elm", "ash", "fir", "yew")
    path = write(title + "\n".join(words), name)
    with pytest.raises(bf.BingoError, match=r"line 1: .* a title or header") as caught:
        bf.read_words(path)
    assert caught.value.option == "header"
    assert bf.read_words(path, header=True) == (words, None)
    assert bf.read_words(path, header=False)[0] == (*filter(None, title.split("\n")), *words)


@pytest.mark.parametrize(("mark", "given"), [("\t", "tab"), (" = ", " = "), (",", ",")])
@pytest.mark.parametrize("bullet", ["", "- "])
def test_what_every_line_has_may_part_it(mark, given, bullet, write):
    path = write(f"{bullet}fig{mark}a fruit\n{bullet}yam{mark}a root\n")
    with pytest.raises(bf.BingoError, match=f'line 1: .*separator="{given}"') as caught:
        bf.read_words(path)
    assert caught.value.option == "separator"
    parted = bf.read_words(path, separator=given, header=False)
    assert parted == (("fig", "yam"), ("a fruit", "a root"))
    whole, _ = bf.read_words(path, separator="none")
    assert whole[0] == f"fig{mark}a fruit".replace("\t", " ")


@pytest.mark.parametrize("line", ["{} - a", "{}, a", "{}=a", "{}: a"])
def test_other_lines_stay_whole(line, write):
    words = tuple(map(line.format, ["fig", "yam"]))
    assert bf.read_words(write("\n".join(words))) == (words, None)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("Word - Clue\nfig - a\nyam - b", {}),
        ("Food\n\nClue - Word\na - fig\nb - yam", {}),
        ("Food\n\nfig - a\nyam - b", {"header": True}),
        ("# Food\nFruit - Kind\nfig - a\nyam - b", {"header": True}),
        ("1. fig - a\n2. yam - b", {"header": False}),
        ("a - fig\nb - yam", {"header": False, "word_column": "2", "clue_column": "1"}),
    ],
)
def test_a_separator_parts_the_lines(text, options, write):
    assert bf.read_words(write(text), separator=" - ", **options) == (("fig", "yam"), ("a", "b"))


def test_a_separator_settles_a_table(write):
    path = write("1,5;3/2\n2,5;5/2", "a.csv")
    assert bf.read_words(path, separator=";", header=False) == (("1,5", "2,5"), ("3/2", "5/2"))
    assert bf.read_words(write("1,5\n2,5", "a.csv"), separator="none")[0] == ("1,5", "2,5")
    numbered = write("No\tWord\n1\tfig\n2\tyam\n3\tnut")
    assert bf.read_words(numbered, separator="tab") == (("fig", "yam", "nut"), None)


def test_markdown_is_read_as_it_renders(write):
    text = "- R&amp;B\n- 2 \\* 3\n- \\> 5\n- `a_b`\n- caf&eacute;\n- <b>fig</b>"
    assert bf.read_words(write(text, "a.md"))[0] == ("R&B", "2 * 3", "> 5", "a_b", "caf\xe9", "fig")


def test_the_escapes_of_a_workbook_do_not_reach_the_words(tmp_path):
    book = openpyxl.Workbook()
    for word in ("fig_x000D_", "ice_x000D_\ncream"):
        book.active.append([word])
    book.save(tmp_path / "a.xlsx")
    assert bf.read_words(tmp_path / "a.xlsx")[0] == ("fig", "ice cream")


def test_other_keys_of_objects_are_passed_over(write):
    items = [{"word": word, "tags": ["food"], "clue": "a"} for word in ("fig", "yam")]
    assert bf.read_words(write(json.dumps(items))) == (("fig", "yam"), ("a", "a"))


def test_a_word_document_is_refused_by_name(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "list", "w") as archive:
        archive.writestr("word/document.xml", "<w/>")
    with pytest.raises(bf.BingoError, match="Word files are not read"):
        bf.read_words(path)


def test_a_workbook_of_words(tmp_path):
    book = openpyxl.Workbook()
    for row in [("Answer", "Question"), *zip((*LIST[:3], 12), HINTS, strict=True)]:
        book.active.append([None, *row])
    book.active["D1"], book.active["D2"] = "Added", datetime.date(2020, 1, 2)
    second = book.create_sheet("Other")
    book.save(path := tmp_path / "a.xlsx")
    assert bf.read_words(path) == (LIST, HINTS)
    book.active["B2"].font = Font(strike=True)
    book.save(path)
    with pytest.raises(bf.BingoError, match="row 2: 'fig' is crossed out"):
        bf.read_words(path)
    second["A1"] = "notes"
    book.save(path)
    with pytest.raises(bf.BingoError, match="both used; copy the one that you want"):
        bf.read_words(path)


@pytest.mark.parametrize(
    ("value", "form", "shown"),
    [
        (0.1 + 0.2, "General", "0.3"),
        (True, "General", "TRUE"),
        (7, "000", "007"),
        (7, '0" cm"', "7 cm"),
        (1 / 3, "General", None),
        (10**12, "General", None),
        (0.5, "0", None),
        (0.5, "# ?/?", None),
        (1, "0%", None),
        (1, "0.00", None),
        (1, "[$\u20ac-407]0", None),
        (-1, "0;(0)", None),
        ("#REF!", "General", None),
        (datetime.date(2020, 1, 2), "d-mmm", None),
    ],
)
def test_a_cell_gives_what_it_shows_or_an_error(value, form, shown, tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["A2"] = "fig", value
    book.active["A2"].number_format = form
    book.save(path := tmp_path / "a.xlsx")
    if shown:
        assert bf.read_words(path) == (("fig", shown), None)
    else:
        with pytest.raises(bf.BingoError, match=r"row 2: we cannot tell .* store it as text"):
            bf.read_words(path)
