"""Bytes in and out: bounded reads, and writes that replace a file whole or not at all."""

import errno
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from typing import BinaryIO, NamedTuple

from .._errors import BingoError, Place, warn
from .access import copy_access, open_private
from .checks import FilePath, wrong_type


class Limit(NamedTuple):
    size: int
    words: str

    def check(self, name: str, size: int) -> None:
        if size > self.size:
            raise Place(name).error(f"over the limit of {self.words}")


CARD_FILE = Limit(2**30, "1 GiB in a card file")
SMALL_FILE = Limit(2**20, "1 MiB in a game or call file")

_IN_USE = (5, 32)
"""What Windows answers for a file that is open: "access denied" or "sharing violation"."""


def name_of(path: FilePath) -> str:
    if not isinstance(path, str | os.PathLike):
        raise wrong_type("path", "text or a Path", path)
    name = os.fsdecode(path)
    if not name or "\0" in name:
        raise BingoError(f"{name!r} is not the name of a file")
    return name


def names_of(paths: FilePath | Iterable[FilePath]) -> list[str]:
    """Those of one file, or of a list of them."""
    if isinstance(paths, str | bytes) or not isinstance(paths, Iterable):
        return [name_of(paths)]
    if not (names := [*map(name_of, paths)]):
        raise BingoError("the list of files is empty")
    return names


def extension_of(name: str) -> str:
    return os.path.splitext(name)[1].lower()


def read_bytes(name: str, limit: Limit) -> bytes:
    with open(name, "rb") as file:
        size = os.fstat(file.fileno()).st_size
        limit.check(name, size)
        chunks = [file.read(size)]
        while chunk := file.read(2**20):  # A pipe has no size.
            size += len(chunk)
            limit.check(name, size)
            chunks.append(chunk)
    return b"".join(chunks)


@contextmanager
def _named(name: str) -> Iterator[None]:
    """An error names the user's file, and not a temporary one."""
    try:
        yield
    except OSError as error:
        if getattr(error, "winerror", None) in _IN_USE:
            cause = "Access is denied; if it is open in another program, close it there"
            raise OSError(error.errno, cause, name) from None
        if error.errno:
            raise OSError(error.errno, error.strerror, name) from None
        raise


class _Draft:
    """A temporary file beside a user's file, whose place it can take."""

    def __init__(self, name: str) -> None:
        if os.path.exists(name) and not (os.path.isfile(name) or os.path.isdir(name)):
            raise Place(name).error("not a regular file, so it cannot be replaced")
        self.name, self.target = name, os.path.realpath(name)
        self.path = os.path.join(os.path.dirname(self.target), f".bingo-{os.urandom(6).hex()}.tmp")
        self.is_kept = False
        """Whether it holds the only copy of something, and so outlives `close`."""

    @contextmanager
    def writing(self) -> Iterator[BinaryIO]:
        with _named(self.name):
            if os.path.isdir(self.target) or not os.path.basename(self.name):
                raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
            if os.path.exists(self.target) and not os.access(self.target, os.W_OK):
                raise OSError(errno.EACCES, os.strerror(errno.EACCES))
            opener = open_private if os.path.exists(self.target) else None
            with open(self.path, "x+b", opener=opener) as file:
                with suppress(FileNotFoundError):
                    copy_access(self.target, self.path)
                yield file
                file.flush()
                os.fsync(file.fileno())

    def take_place(self) -> None:
        with _named(self.name):
            os.replace(self.path, self.target)

    def is_placed(self) -> bool:
        """Once it has been written."""
        return not os.path.exists(self.path)

    def close(self) -> None:
        if not self.is_kept:
            with suppress(OSError):
                os.remove(self.path)


@contextmanager
def replacing(path: FilePath) -> Iterator[BinaryIO]:
    """A temporary file that takes the place of `path` once it is whole."""
    with closing(_Draft(name_of(path))) as draft:
        with draft.writing() as file:
            yield file
        draft.take_place()


def check_writable(name: str) -> None:
    """By a trial that leaves any old file as it is."""
    with closing(_Draft(name)) as draft, draft.writing():
        pass


def replace_all(names: Sequence[str], write: Callable[[BinaryIO, str], None]) -> None:
    """All the files or none. A rename can be refused, so the old files are copied first."""
    from shutil import copyfileobj

    with ExitStack() as stack:
        drafts = [stack.enter_context(closing(_Draft(name))) for name in names]
        for draft in drafts:
            with draft.writing() as file:
                write(file, draft.name)
        copies = {}
        for name in filter(os.path.exists, names[:-1]):
            copies[name] = stack.enter_context(closing(_Draft(name)))
            with copies[name].writing() as file, open(name, "rb") as old:
                copyfileobj(old, file)
        try:
            for draft in drafts:
                draft.take_place()
        except BaseException:
            if not drafts[-1].is_placed():  # A Ctrl-C may come just after the last rename.
                _undo([(draft, copies.get(draft.name)) for draft in drafts if draft.is_placed()])
            raise


def _undo(placed: list[tuple[_Draft, _Draft | None]]) -> None:
    """Puts back each file's old copy, or else removes it. A copy that cannot go back stays."""
    for _, copy in placed:
        if copy:
            copy.is_kept = True
    failures = []
    for draft, copy in placed:
        try:
            if copy:
                copy.take_place()
            else:
                os.remove(draft.target)
        except OSError as error:
            old = f"; the old is in {copy.path}" if copy else ""
            cause = f"which could not be undone ({error.strerror})"
            failures.append(f"{draft.name} has the new content, {cause}{old}")
    for failure in failures:  # Last, since a program may turn warnings into errors.
        warn(failure)
