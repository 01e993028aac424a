"""What may be a number with a mark between its thousands."""

import pytest

from bingo_fast._base.thousands import as_thousands, thousands_in


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("1,200", [1200]),
        ("7, 1,200,300", [1_200_300, 1200, 200_300]),
        ("1, 200", []),
        ("1,20", []),
        ("1,2000", []),
        ("1000,200", []),
        ("0,500", []),
    ],
)
def test_every_reading_is_found(text, numbers):
    assert [number for _, number in thousands_in(text, ",")] == numbers


def test_the_whole_text():
    found = [as_thousands(text, ".") for text in ("2.500", "1.000.000", "2.500k", "2,500", "")]
    assert found == [2500, 10**6, None, None, None]
