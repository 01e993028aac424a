"""What a report can hold. It is plain data, with users' text as they gave it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from .._base.variant import Variant
from .figures import Figure, money

Cell: TypeAlias = str | Figure


class Facts(NamedTuple):
    """Rows that each have a label and then its values."""

    rows: Sequence[Sequence[Cell]]
    header: Sequence[str] = ()
    title: str = ""
    lead: str = ""
    """A sentence under the title."""


class Table(NamedTuple):
    """Like things, a row for each."""

    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    labels: int = 0
    """So many columns at the left have words. The rest have numbers."""
    note: str = ""

    @classmethod
    def of_columns(cls, columns: dict[str, Sequence[Cell]], labels: int = 0) -> "Table":
        return cls([*columns], [*zip(*columns.values(), strict=True)], labels)


class Notes(NamedTuple):
    sentences: Sequence[str]


class Passage(NamedTuple):
    """The sentences that open a report or, in small print, close it."""

    sentences: Sequence[str]
    is_small: bool = False


class Board(NamedTuple):
    """A card, or the board of all the balls."""

    variant: Variant
    rows: Sequence[Sequence[tuple[int | str | None, bool]]]
    """Each cell's number or word, or None for a blank, and whether it is taken."""
    caption: str = ""


class Shapes(NamedTuple):
    caption: str
    grids: Sequence[str]
    """Such as "X.X/.X./X.X"."""


class Axis(NamedTuple):
    label: str
    scale: Literal["count", "number", "money", "share", "rarity"]
    """A rarity is a share on a logarithmic scale."""
    currency: str | None = None

    def tick(self, value: float) -> str:
        if self.scale == "rarity":
            return f"1 in {1 / value:,.0f}" if value < 1 else "all" if value == 1 else ""
        if self.scale == "number":
            return f"{value:z,.6g}"
        if self.scale == "share":
            return f"{round(100 * value, 6):g}%"
        return money(value, currency=self.currency).removesuffix(".00")


class Series(NamedTuple):
    label: str
    kind: Literal["bars", "dots", "line", "steps"]
    """Dots are joined by a line. A step has its height from the point before to its own."""
    x: Sequence[float]
    y: Sequence[float]
    band: tuple[Sequence[float], Sequence[float]] | None = None
    """The low and the high edge of a shade."""
    mark: float | None = None
    """An upright dashed line."""


class Chart(NamedTuple):
    title: str
    x: Axis
    y: Axis
    series: Sequence[Series]
    in_text: bool = False
    """Whether text shows it too, as bars for its first series."""


Part: TypeAlias = Facts | Table | Notes | Passage | Board | Shapes | Chart
