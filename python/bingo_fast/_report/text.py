"""Tables and bars as plain text."""

import textwrap
from collections.abc import Iterable, Sequence

from .._base.text import padded, width_of


def aligned(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    return "\n".join("   ".join(map(padded, row, widths)).rstrip() for row in rows)


def headed(header: Sequence[str], rows: Sequence[Sequence[str]], labels: int = 0) -> str:
    """Figures under headings that may wrap, after some columns of labels.

    It is never narrowed to fit a terminal, since that would cut digits.
    """
    heads = [textwrap.wrap(heading, 12, break_long_words=False) for heading in header]
    height = max(map(len, heads))
    lines = [*zip(*([""] * (height - len(head)) + head for head in heads), strict=True), *rows]
    widths = [max(map(width_of, column)) for column in zip(*lines, strict=True)]
    sides = ["left" if at < labels else "right" for at in range(len(widths))]
    texts = [" | ".join(map(padded, line, widths, sides)).rstrip() for line in lines]
    texts.insert(height, "-+-".join("-" * width for width in widths))
    return "\n".join(texts)


def histogram(pmf: Sequence[float], first: int, last: int, most_rows: int = 16) -> str:
    """Bars for the calls from `first` to `last`, several calls to a bar if need be."""
    step = -(-(last - first + 1) // most_rows)
    spans = [(low, min(low + step, len(pmf)) - 1) for low in range(first, last + 1, step)]
    sizes = [sum(pmf[low : high + 1]) for low, high in spans]
    labels = [f"{low}-{high}" if high > low else str(low) for low, high in spans]
    bars = ["#" * round(40 * size / max(sizes)) or ("." if size else "") for size in sizes]
    lines = (f"{label:>5} |{bar}" for label, bar in zip(labels, bars, strict=True))
    return "\n".join(["Calls", *lines])


def side_by_side(blocks: Iterable[Sequence[str]], across: int) -> str:
    """Blocks of equally many lines, in bands."""
    blocks = list(blocks)
    bands = (blocks[first : first + across] for first in range(0, len(blocks), across))
    return "\n\n".join(aligned(list(zip(*band, strict=True))) for band in bands)
