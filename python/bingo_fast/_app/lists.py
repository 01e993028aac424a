"""A list of words as it was pasted or uploaded, with what its owner has said of it."""

from collections.abc import Sequence
from importlib.resources import files
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

import bingo_fast as bf

from .._errors import PartsInDoubt, reworded
from .work import saved

WHOLE = "none"
"""The separator that keeps the lines whole."""

_EXAMPLE = files(__package__).joinpath("examples", "animals.txt").read_text("utf-8")
_DASHES = (" - ", " \u2013 ", " \u2014 ", " -> ", " \u2192 ")
_MAY_PART = (*_DASHES, " / ", ": ", ", ", ":", ";", "|", "=", "\uff1a", "\uff0c")

Column = Annotated[int, Field(ge=0)]


class WordList(BaseModel):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64", frozen=True)

    pasted: str = _EXAMPLE
    upload: tuple[str, bytes] | None = None
    """A file's name and content, which stand in for what was pasted."""
    header: bool | None = None
    columns: tuple[Column, Column] | None = None
    """Those of the words and the clues, from 1. With 0, there are no clues."""
    separator: str | None = None
    encoding: str | None = None

    @classmethod
    def of(cls, words: Sequence[str], clues: Sequence[str] | None) -> "WordList":
        """As text to edit. A bullet protects a word that begins like a number or a heading."""
        if not clues:
            text = "".join(f"- {word}\n" for word in words)
            return cls(pasted=text, header=False, separator=WHOLE)
        text = "".join(f"- {word}\t{clue}\n" for word, clue in zip(words, clues, strict=True))
        return cls(pasted=text, header=False, separator="\t", columns=(1, 2))

    @property
    def has_answers(self) -> bool:
        return self != self.unasked()

    def unasked(self) -> "WordList":
        return WordList(pasted=self.pasted, upload=self.upload)

    def edited(self, text: str) -> "WordList":
        """The answers stand while it is the same list, and the header's while that is the same."""
        before, after = ([*filter(str.strip, it.splitlines())] for it in (self.pasted, text))
        if set(before).isdisjoint(after):
            return WordList(pasted=text)
        is_header_known = before[0] == after[0] or (not self.header and before[0] not in after)
        answers = {} if is_header_known else {"header": None, "columns": None}
        return self.model_copy(update={"pasted": text} | answers)

    def read(self) -> tuple[tuple[str, ...], tuple[str, ...] | None]:
        """For a job: the words, and any clues."""
        name, content = self.upload or ("list.txt", self.pasted.encode())
        if not self.upload and "," in self.pasted and "\n" not in self.pasted.strip():
            raise bf.BingoError("put each word on a line of its own")
        word, clue = self.columns or (0, 0)
        try:
            words, clues = bf.read_words(
                saved(name, content),
                header=self.header,
                word_column=str(word) if word else None,
                clue_column=str(clue) if clue else None,
                separator=self.separator,
                encoding=self.encoding,
            )
        except bf.BingoError as error:
            if self.upload or not error.place:
                raise
            raise reworded(error, place=error.place._replace(file="Your list")) from None
        if not self.upload and self.separator is None:
            _check_no_separator(words)
        return words, None if word and not clue else clues


def _check_no_separator(lines: Sequence[str]) -> None:
    """A page can ask where a program would have to fail, so it asks of more signs."""
    found = [mark for mark in _MAY_PART if all(mark in line for line in lines)]
    if found:
        doubt = PartsInDoubt(f"does {found[0]!r} part each word from its clue?", option="separator")
        doubt.separators = [*{mark.strip(): mark for mark in reversed(found)}.values()][::-1]
        raise doubt
