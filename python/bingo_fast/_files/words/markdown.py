"""Markdown as it renders: the items of its lists, or its table, or else its lines."""

import re
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

from ..rows import Row, Sheet
from .lines import Line, nested

_FRONT_MATTER = re.compile(r"(?s)\A---\s*\n\w+:.*?\n---[ \t\r]*\n")
_HEADING = "# a heading"
_BREAK = re.compile(r"(?i)<br ?/?>")
_AFTER_AN_ITEM = ("list_item_close", "bullet_list_open", "ordered_list_open", "html_block")
_NOT_TEXT = {"s_open": "is crossed out; remove it", "image": "is a picture; write its word"}


def markdown_list(text: str, name: str) -> tuple[list[Line], list[Row]]:
    """Its lines, of which an item keeps its bullet or number; or else the rows of its table."""
    text = _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), text)
    tokens = MarkdownIt().enable(["table", "strikethrough"]).parse(text)
    sheet = Sheet(name, [])
    items, rows, lines = _items(sheet, tokens), _table(sheet, tokens), _lines(sheet, tokens)
    if items and rows:
        raise sheet.left_over(*items[0], "is in a list, but there is a table too; keep one of them")
    if not items and not rows:
        return lines, []
    taken = {line for line, _ in (*items, *rows)}
    others = [(line, text) for line, text in lines if text != _HEADING]
    _check_only_titles(sheet, others, min(taken), len(taken))
    headings = [(line, text) for line, text in lines if text == _HEADING]
    return sorted(headings + items), rows


def _check_only_titles(sheet: Sheet, others: list[Line], first: int, count: int) -> None:
    """Text that is outside the list or table must be above it, and shorter."""
    for line, text in others:
        if line > first or len(others) >= count:
            cause = "is not in the list or table; put it there, remove it, or begin it with '# '"
            raise sheet.left_over(line, text, cause)


def _line_of(token: Token) -> int:
    return token.map[0] + 1 if token.map else 0


def _rendered(sheet: Sheet, token: Token) -> str:
    """The text that a reader of the page sees."""
    text = ""
    for part in token.children or ():
        is_in_a_sum = part.type in ("em_open", "strong_open") and text[-1:].isdigit()
        if part.type in _NOT_TEXT or is_in_a_sum:
            cause = _NOT_TEXT.get(part.type, r"renders without its stars; write each as \*")
            raise sheet.left_over(_line_of(token) + text.count("\n"), token.content, cause)
        if part.type in ("softbreak", "hardbreak"):
            text += "\n"
        elif part.type == "html_inline":
            text += " " if _BREAK.fullmatch(part.content) else ""
        else:
            text += part.content
    return text


def _items(sheet: Sheet, tokens: list[Token]) -> list[Line]:
    lines: list[Line] = []
    for at, token in enumerate(tokens):
        if token.type != "list_item_open" or tokens[at + 1].type == "list_item_close":
            continue
        line, inner = _line_of(token), tokens[at + 1]
        if inner.type != "paragraph_open":
            cause = "this item renders as a quotation, a heading or code, and not as a word"
            raise sheet.at(line).error(f"{cause}; put a backslash before its first sign")
        text = _rendered(sheet, tokens[at + 2])
        if token.level > 1:
            raise nested(sheet, line, text)
        if "\n" in text or tokens[at + 4].type not in _AFTER_AN_ITEM:
            raise sheet.left_over(line, text, "runs over its line; put it on one")
        lines.append((line, f"{token.info}{token.markup} {text}"))
    if {text[:3] for _, text in lines} == {"1. "}:  # Markdown does the counting.
        return [(line, f"- {text[3:]}") for line, text in lines]
    return lines


def _table(sheet: Sheet, tokens: list[Token]) -> list[Row]:
    rows: list[Row] = []
    for before, token in pairwise(tokens):
        if token.type == "table_open" and rows:
            raise sheet.at(_line_of(token)).error("a second table; keep one in a file")
        if token.type == "tr_open":
            rows.append((_line_of(token), []))
        elif before.type in ("th_open", "td_open"):
            rows[-1][1].append(_rendered(sheet, token).strip())
    return [row for at, row in enumerate(rows) if any(row[1]) or at == 0]


def _lines(sheet: Sheet, tokens: list[Token]) -> list[Line]:
    """Those of paragraphs and code outside any list, with a mark for each heading."""
    lines: list[Line] = []
    for at, token in enumerate(tokens):
        if token.type in ("fence", "code_block"):
            first = _line_of(token) + (token.type == "fence")
            lines += enumerate(token.content.split("\n"), first)
        elif token.type == "paragraph_open" and tokens[at - 1].type != "list_item_open":
            lines += enumerate(_rendered(sheet, tokens[at + 1]).split("\n"), _line_of(token))
        elif token.type == "heading_open":
            if "\n" in (text := tokens[at + 1].content):
                cause = "renders as a heading, for the line under it; put a blank line between them"
                raise sheet.left_over(_line_of(token), " ".join(text.split()), cause)
            lines.append((_line_of(token), _HEADING))
    return [(line, text.strip()) for line, text in lines if text.strip()]
