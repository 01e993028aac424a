"""Bytes in and out: bounded reads, and writes that replace a file whole or not at all."""

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO, NamedTuple

from .._errors import BingoError
from .checks import FilePath, wrong_type


class Limit(NamedTuple):
    size: int
    words: str

    def check(self, name: str, size: int) -> None:
        if size > self.size:
            raise BingoError(f"{name}: over the limit of {self.words}")


CARD_FILE = Limit(2**30, "1 GiB in a card file")
SMALL_FILE = Limit(2**20, "1 MiB in a game or call file")


def name_of(path: FilePath) -> str:
    if not isinstance(path, str | os.PathLike):
        raise wrong_type("path", "text or a Path", path)
    name = os.fsdecode(path)
    if not name or "\0" in name:
        raise BingoError(f"{name!r} is not the name of a file")
    return name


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


def _copy_access(old: os.stat_result, name: str) -> None:
    """Only root may give a file away, and only a member of a group may give a file to it."""
    mode = stat.S_IMODE(old.st_mode)
    if hasattr(os, "chown"):
        for owner, group in ((-1, old.st_gid), (old.st_uid, -1)):
            with suppress(OSError):
                os.chown(name, owner, group)
    if os.stat(name).st_gid != old.st_gid:  # Another group gets no more than everyone had.
        mode &= ~stat.S_IRWXG | (mode & stat.S_IRWXO) << 3
    os.chmod(name, mode)


@contextmanager
def replacing(path: FilePath) -> Iterator[BinaryIO]:
    """A temporary file that takes the place of `path` once it is whole."""
    name = name_of(path)
    target = os.path.realpath(name)
    temporary = os.path.join(os.path.dirname(target), f".bingo-{os.urandom(6).hex()}.tmp")
    if os.path.exists(name) and not (os.path.isfile(name) or os.path.isdir(name)):
        raise BingoError(f"{name}: not a regular file, so it cannot be replaced")
    try:
        if os.path.isdir(target) or not os.path.basename(name):
            raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
        if os.path.exists(target) and not os.access(target, os.W_OK):
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))
        with open(temporary, "x+b") as file:
            with suppress(FileNotFoundError):
                _copy_access(os.stat(target), temporary)
            yield file
            file.flush()
            os.fsync(file.fileno())
        os.replace(temporary, target)
    except BaseException as error:
        with suppress(OSError):
            os.remove(temporary)
        if isinstance(error, OSError) and error.errno:
            raise OSError(error.errno, error.strerror, name) from None
        raise
