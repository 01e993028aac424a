"""The app's state on disk. Each change is saved at once, so all tabs and restarts see the same."""

import secrets
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Literal, TypeVar

from pydantic import BaseModel, ValidationError

import bingo_fast as bf

from .._base.disk import replacing
from . import limits


class State(BaseModel):
    """Its file is named after its class."""

    version: Literal[4] = 4


S = TypeVar("S", bound=State)


class Store:
    def __init__(self, folder: Path, tell: Callable[[str], None]) -> None:
        self._folder, self._tell = folder, tell

    def _path(self, kind: type[State]) -> Path:
        return self._folder / f"{kind.__name__.lower()}.json"

    def load(self, kind: type[S]) -> S | None:
        """A file that cannot be read is set aside, so that nothing is written over it."""
        try:
            return kind.model_validate_json((path := self._path(kind)).read_bytes())
        except FileNotFoundError:
            return None
        except ValidationError:
            aside = path.rename(path.with_suffix(f".unread-{secrets.token_hex(3)}.json"))
            cause = "is damaged, or from a newer bingo_fast"
            self._tell(f"What was saved here {cause}. It is kept as {aside.name}.")
            return None

    def save(self, state: State) -> None:
        self._make_folder()
        with replacing(self._path(type(state))) as file:
            file.write(state.model_dump_json(indent=1).encode())

    def _make_folder(self) -> None:
        if self._folder.exists():
            return
        if len([*self._folder.parent.glob("*")]) >= limits.BROWSERS:
            raise bf.BingoError(f"the app keeps the games of at most {limits.BROWSERS:,} browsers")
        self._folder.mkdir(parents=True)

    def keep_cards(self, cards: bf.CardSet) -> str:
        """The name by which `cards` gives them back."""
        self._make_folder()
        cards.write(self._folder / (name := f"set-{secrets.token_hex(6)}.json"))
        return name

    def cards(self, name: str) -> bf.CardSet:
        return _read(self._folder / name)

    def drop_cards(self, name: str) -> None:
        (self._folder / name).unlink(missing_ok=True)


@lru_cache(maxsize=8)
def _read(path: Path) -> bf.CardSet:
    return bf.CardSet.read(path)


@lru_cache(maxsize=8)
def sold_of(cards: bf.CardSet, sold: str) -> bf.CardSet:
    """With no text, all were sold. The page asks at every ball, and a large set is slow."""
    return cards.select(sold) if sold else cards
