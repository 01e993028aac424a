"""The app's state on disk. Each change is saved at once, so all tabs and restarts see the same."""

import re
import secrets
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Literal, TypeVar

from pydantic import BaseModel, Field, ValidationError

import bingo_fast as bf

from .._base.disk import replacing
from . import limits

_NAME = r"^[0-9a-z]{1,32}$"
Name = Annotated[str, Field(pattern=_NAME)]
"""That of a file, without its extension."""


def new_name() -> str:
    return secrets.token_hex(6)


def now() -> datetime:
    return datetime.now().astimezone()


class Kept(BaseModel):
    """One of many, such as a set. They have a folder, which is named after their class."""

    version: Literal[5] = 5
    id: str = Field(default_factory=new_name, exclude=True)
    """The name of its file."""


S = TypeVar("S", bound=BaseModel)
K = TypeVar("K", bound=Kept)

_notices = defaultdict[Path, list[str]](list)


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def _path(self, kind: type[BaseModel], name: str | None) -> Path:
        noun = kind.__name__.lower()
        return self.folder / (f"{noun}.json" if name is None else f"{noun}s/{name}.json")

    def _path_of(self, state: BaseModel) -> Path:
        return self._path(type(state), state.id if isinstance(state, Kept) else None)

    def load(self, kind: type[S], name: str | None = None) -> S | None:
        """The only one of its kind, or with a `name` one of many."""
        if name is not None and not re.fullmatch(_NAME, name):
            return None
        path = self._path(kind, name)
        try:
            state = kind.model_validate_json(path.read_bytes())
        except FileNotFoundError:
            return None
        except ValidationError:
            self._set_aside(path)
            return None
        if isinstance(state, Kept):
            state.id = path.stem
        return state

    def all(self, kind: type[K]) -> list[K]:
        paths = self._path(kind, "").parent.glob("*.json")
        return [it for path in sorted(paths) if (it := self.load(kind, path.stem))]

    def set_aside(self, state: BaseModel) -> None:
        """For one whose values do not fit together."""
        self._set_aside(self._path_of(state))

    def _set_aside(self, path: Path) -> None:
        """So that nothing is written over it."""
        aside = path.rename(self.folder / f"{path.stem}.unread-{secrets.token_hex(3)}.json")
        cause = "is damaged, or from a newer bingo_fast"
        self.tell(f"Something that was saved here {cause}. It is kept as {aside.name}.")

    def tell(self, notice: str) -> None:
        _notices[self.folder].append(notice)

    def take_notices(self) -> list[str]:
        """They wait for a page that can show them, which the room's cannot."""
        return _notices.pop(self.folder, [])

    def save(self, state: BaseModel) -> None:
        path = self._path_of(state)
        if not path.exists() and len([*path.parent.glob("*")]) >= limits.KEPT:
            noun = path.parent.name
            raise bf.BingoError(f"the app keeps at most {limits.KEPT:,} {noun}; remove some")
        with self._writing(path), replacing(path) as file:
            file.write(state.model_dump_json().encode())

    def remove(self, state: BaseModel) -> None:
        self._path_of(state).unlink(missing_ok=True)

    @contextmanager
    def _writing(self, path: Path) -> Iterator[None]:
        if not self.folder.exists() and len([*self.folder.parent.glob("*")]) >= limits.BROWSERS:
            raise bf.BingoError(f"the app keeps the games of at most {limits.BROWSERS:,} browsers")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            yield
        except OSError as error:
            cause = f"this was not done, because it could not be saved ({error.strerror})"
            raise bf.BingoError(f"{cause}. See that the disk has room, and try again") from None

    def keep_cards(self, cards: bf.CardSet) -> str:
        """The name by which `cards` gives them back. Such a file is never written again."""
        path = self._cards_path(name := new_name())
        with self._writing(path):
            cards.write(path)
        return name

    def cards(self, name: str) -> bf.CardSet:
        return _read(self._cards_path(name))

    def drop_cards(self, name: str) -> None:
        self._cards_path(name).unlink(missing_ok=True)

    def _cards_path(self, name: str) -> Path:
        return self.folder / "cards" / f"{name}.json"


@lru_cache(maxsize=8)
def _read(path: Path) -> bf.CardSet:
    return bf.CardSet.read(path)
