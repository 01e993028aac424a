"""Text or a workbook as rows of words."""

import re
from typing import Any

from ..._base.words import key_of
from ..._errors import Place
from ..foreign.cells import Row, Sheet, delimited

MOST_TITLES = 10
"""The rows in which a header is looked for."""

# In a word or clue, a space follows a comma or a semicolon, or digits surround the comma.
_AS_A_SEPARATOR = {
    "\t": r"(?<![,;])\t",
    ";": r";(?! )|^[\d,]+;",
    "|": r"\|",
    ",": r"(?<!\d),(?! )|,[^\d ]",
}


def one_tab(name: str, tabs: dict[str, Any]) -> Sheet:
    """The sheet of a workbook that is not empty, with its cells as they are shown."""
    from ..xlsx import as_shown, rows_of

    sheets = [Sheet(name, rows_of(tab, name, as_shown), "row", tab=tab) for tab in tabs.values()]
    sheets = [sheet._replace(rows=filled_rows(sheet)) for sheet in sheets]
    used = [sheet for sheet in sheets if sheet.rows] or sheets[:1]
    if len(used) > 1:
        both = f"sheets {used[0].tab.title!r} and {used[1].tab.title!r} are both used"
        advice = "copy the one that you want into a new workbook, or save it as CSV"
        raise Place(name).error(f"{both}; {advice}")
    return used[0]


def lines_of(text: str, name: str) -> Sheet:
    """Each whole line as one cell."""
    lines = enumerate(re.split(r"\r\n|\r|\n", text), 1)
    return Sheet(name, [(line, [text]) for line, text in lines], has_columns=False)


def table_of(text: str, name: str, usual: str) -> Sheet:
    """With the `usual` separator, unless the file names another or most of its lines have one."""
    lines = [f"{cells[0]}\n" for _, cells in lines_of(text, name).rows]
    if said := re.fullmatch(r'"?sep=(.)"?\s*', lines[0], re.IGNORECASE):
        lines[0] = "\n"
    is_ours = text.startswith("call,ball,")
    separator = said[1] if said else "," if is_ours else _separator(lines, name, usual)
    rows = list(delimited(lines, separator, name))
    line, last = rows[-1]
    if last and last[-1].endswith("\n"):
        raise Place(name, line).error("a quotation mark is never closed")
    for line, cells in rows:
        for at, cell in enumerate(cells):
            parts, breaks = cell.split("\n"), cell.count("\n")
            # Rows that a stray quote took in have their separators still.
            others = parts[1:] if at else parts[:-1]
            if breaks and (len(cells) == 1 or all(separator in part for part in others)):
                cause = f"the quotation marks here and on line {line + breaks} join these lines"
                advice = "remove a stray one, or put the text on one line"
                raise Place(name, line).error(f"{cause}; {advice}")
    return Sheet(name, rows)


def _separator(lines: list[str], name: str, usual: str) -> str:
    bare = [re.sub('"[^"]*"', "", line) for line in lines if line.strip()]

    def is_in_most(form: str) -> bool:
        return 2 * sum(bool(re.search(form, line)) for line in bare) > len(bare)

    common = [mark for mark in dict.fromkeys(f"\t;|{usual}") if is_in_most(re.escape(mark))]
    if len(common) < 2 or common[0] == usual == "\t":
        return common[0] if common else usual
    in_all = [mark for mark in common if all(mark in line for line in bare)]
    unspaced = [mark for mark in common if is_in_most(_AS_A_SEPARATOR[mark])]
    for found in (in_all, unspaced):
        if len(found) == 1:
            return found[0]
    advice = f"add the first line 'sep={common[0]}' or 'sep={common[1]}', or save it as XLSX"
    raise Place(name).error(f"both {common[0]!r} and {common[1]!r} may part the columns; {advice}")


def filled_rows(sheet: Sheet) -> list[Row]:
    return [(line, cells) for line, cells in sheet.rows if key_of("".join(cells))]


def cell_at(cells: list[str], column: int) -> str:
    """Empty if the row is too short, or the column is -1."""
    return cells[column] if 0 <= column < len(cells) else ""
