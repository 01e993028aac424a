"""A list of words in Markdown: the items of its lists, or else its table, or else its lines."""

import re
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

from ..foreign.cells import Row, Sheet

_FRONT_MATTER = re.compile(r"(?s)\A---\s*\n\w+:.*?\n---[ \t\r]*\n")
# Only what wraps a whole word. Within one, as in 2*3*4, the signs are part of it.
_STYLE = re.compile(r"(\*\*|__|\*|_|`)([^*_`]+)\1|\[([^]]+)\]\([^)]*\)")


def markdown_sheet(text: str, name: str) -> Sheet:
    """An item keeps its bullet or number. A table has columns, and its first row is its header."""
    text = _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), text)
    tokens = MarkdownIt().enable("table").disable("inline").parse(text)
    lines = Sheet(name, [], has_columns=False)
    if items := _items(lines, tokens):
        return lines._replace(rows=items)
    if rows := _table(lines, tokens):
        return Sheet(name, rows)
    return lines._replace(rows=_lines(tokens))


def _line_of(token: Token) -> int:
    return token.map[0] + 1 if token.map else 0


def _plain(sheet: Sheet, token: Token) -> str:
    if token.content.startswith("~~"):
        raise sheet.error(_line_of(token), f"{token.content[:40]!r} is crossed out; remove it")
    styled = _STYLE.fullmatch(token.content)
    return (styled[2] or styled[3]) if styled else token.content


def _items(sheet: Sheet, tokens: list[Token]) -> list[Row]:
    rows: list[Row] = []
    is_in_item = False
    for at, token in enumerate(tokens):
        if token.type == "list_item_open" and tokens[at + 1].type == "paragraph_open":
            text, line = _plain(sheet, tokens[at + 2]), _line_of(token)
            if is_in_item:
                cause = f"{text[:40]!r} is in a list within a list"
                raise sheet.error(line, f"{cause}; keep one level, and begin a title with '# '")
            if "\n" in text:
                raise sheet.error(line, f"{text[:40]!r} runs over its line; put it on one")
            rows.append((line, [f"{token.info}{token.markup} {text}"]))
        if token.type.startswith("list_item"):
            is_in_item = token.nesting > 0
    if {cells[0][:3] for _, cells in rows} == {"1. "}:  # Markdown does the counting.
        return [(line, [f"- {text[3:]}"]) for line, (text,) in rows]
    return rows


def _table(sheet: Sheet, tokens: list[Token]) -> list[Row]:
    rows: list[Row] = []
    for before, token in pairwise(tokens):
        if token.type == "table_open" and rows:
            raise sheet.error(_line_of(token), "a second table; keep one in a file")
        if token.type == "tr_open":
            rows.append((_line_of(token), []))
        elif before.type in ("th_open", "td_open"):
            rows[-1][1].append(_plain(sheet, token))
    return rows


def _lines(tokens: list[Token]) -> list[Row]:
    """Those of paragraphs and code, and so no heading or comment."""
    rows: list[Row] = []
    for before, token in zip([None, *tokens], tokens, strict=False):
        if token.type in ("fence", "code_block") or (before and before.type == "paragraph_open"):
            first = _line_of(token) + (token.type == "fence")
            rows += [(at, [line]) for at, line in enumerate(token.content.split("\n"), first)]
    return rows
