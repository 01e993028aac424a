"""Writing one card set to one or more files: all of them, or none."""

import os
from collections.abc import Sequence
from functools import partial
from io import BytesIO
from typing import BinaryIO

from .. import _core
from .._base.disk import check_writable, extension_of, replace_all
from .._base.variant import Variant
from .._base.words import Words
from .._errors import Place
from .._sheets.options import Options
from .own import cards as own
from .own import sheets


class Outputs:
    """Files that are known to be writable, whatever the numbers on the cards."""

    def __init__(
        self,
        names: list[str],
        variant: Variant,
        labels: Sequence[str] | range,
        words: Words | None,
        options: Options,
    ) -> None:
        self._names, self._labels, self._words = names, labels, words
        self._sheets: dict[str, sheets.Sheet] = {}
        for at, name in enumerate(self._names):
            if os.path.realpath(name) in map(os.path.realpath, self._names[:at]):
                raise Place(name).error("this file is named twice")
            self._check(name, variant, options)
        if options.needs_a_sheet() and not self._sheets:
            raise Place(self._names[0]).error("print options need a .pdf or .html file")

    def _check(self, name: str, variant: Variant, options: Options) -> None:
        kind = extension_of(name)
        if kind not in (*own.KINDS, *sheets.KINDS):
            raise Place(name).error(f"the name must end in {', '.join(own.KINDS)}, .pdf or .html")
        if not self._labels:
            raise Place(name).error("the set has no cards to write")
        check_writable(name)
        if kind in sheets.KINDS:
            self._sheets[name] = sheets.Sheet(name, variant, self._labels, self._words, options)
            return
        own.check_fit(name, variant, self._labels)
        if kind == ".xlsx":
            from . import xlsx  # noqa: F401 (It fails without the extra.)

    def write(self, cards: _core.Cards) -> None:
        def write_one(file: BinaryIO, name: str) -> None:
            if name in self._sheets:
                self._sheets[name].write(file, cards, partial(self._json, cards))
            else:
                own.write(file, name, cards, self._labels, self._words)

        replace_all(self._names, write_one)

    def _json(self, cards: _core.Cards, words: Words | None) -> bytes:
        own.write(file := BytesIO(), "cards.json", cards, self._labels, words)
        return file.getvalue()
