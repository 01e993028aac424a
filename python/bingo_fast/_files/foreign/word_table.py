"""The words in a file of ours that another program has saved again."""

from collections.abc import Iterator

from ..._base.variant import Variant
from ..._base.words import Words
from ..decode import check_readable
from ..own.cards import FORMAT
from ..own.words import from_json, from_table, is_header
from .cells import Json, Row, Sheet


class WordTable:
    """Takes the words out of a file while its cards are read, so that no layout meets them."""

    def __init__(self) -> None:
        self._found: Sheet | Json | None = None

    def taken_from(self, part: Sheet | Json) -> Sheet | Json:
        if isinstance(part, Sheet):
            return part._replace(rows=self._rows_before(part))
        keys = part.value if isinstance(part.value, dict) else {}
        if keys.get("format") == FORMAT and "words" in keys:
            self._found = Json(part.name, {key: keys.pop(key, None) for key in ("words", "clues")})
            check_readable(str(self._found.value), part.place)
        return part

    def _rows_before(self, sheet: Sheet) -> Iterator[Row]:
        rows = iter(sheet.rows)
        for line, cells in rows:
            if is_header(cells):
                if self._found:
                    raise sheet.error(line, "a second table of words; keep one in a file")
                self._found = sheet._replace(rows=[(line, cells), *rows])
                return
            yield line, cells

    def words(self, variant: Variant) -> Words | None:
        """Once the cards have been read."""
        if isinstance(self._found, Sheet):
            return from_table(self._found.rows, variant, self._found.place)
        return from_json(self._found.value, variant, self._found.name) if self._found else None
