"""The HTML sheet for printing: six cards to a page, in an area that A4 and Letter both have."""

from collections.abc import Iterable, Iterator
from html import escape

from .._cards import face as _face

_PER_PAGE = 6
_HEAD = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<title>Bingo cards</title>
<style>
@page { margin: 12mm; }
body { margin: 0; font-family: Helvetica, Arial, sans-serif; color: #000; background: #fff; }
section { display: grid; grid-template-columns: 86mm 86mm; gap: 5mm 8mm; justify-content: center; }
section + section { break-before: page; }
@media screen { section { margin: 10mm 0; } }
table { width: 86mm; border-collapse: collapse; table-layout: fixed; break-inside: avoid; }
th, td { border: 0.3mm solid #000; padding: 0; text-align: center; }
th { height: 9mm; font-size: 18pt; border-width: 0.7mm; }
td { height: 12mm; font-size: 20pt; }
td.free { font-size: 10pt; font-weight: bold; }
caption { caption-side: bottom; padding-top: 1mm; font-size: 10pt; overflow-wrap: anywhere; }
</style>
<section>
"""


def lines(cards: Iterable[tuple[str, bytes]]) -> Iterator[str]:
    yield _HEAD
    letters = "".join(f"<th>{letter}</th>" for letter in _face.LETTERS)
    for at, (card_id, face) in enumerate(cards):
        if at and at % _PER_PAGE == 0:
            yield "</section>\n<section>\n"
        grid = _face.grid((f"<td>{number}</td>" for number in face), '<td class="free">FREE</td>')
        rows = "".join(f"<tr>{''.join(row)}</tr>" for row in grid)
        yield f"<table><caption>Card {escape(card_id)}</caption><tr>{letters}</tr>{rows}</table>\n"
    yield "</section>\n</html>\n"
