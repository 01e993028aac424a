"""The questions about a list that only its owner can answer."""

from ..._errors import ListInDoubt
from ..decode import check_readable
from ..rows import Row, Sheet

SAY_HEADER = "give header=True (--header) if it is, or header=False (--no-header) if it is not"
SAY_COLUMNS = "name or number the columns with word_column= (--word-column) and clue_column="

_SHOWN = 6


def doubt(
    sheet: Sheet, rows: list[Row], line: int, cause: str, advice: str, option: str = "header"
) -> ListInDoubt:
    """It has the first rows, for the app to show."""
    check_readable(cause, sheet.at(line))
    error = ListInDoubt(cause, place=sheet.at(line), option=option, advice=advice)
    error.rows = [[*map(str, cells)] for _, cells in rows[:_SHOWN]]
    return error
