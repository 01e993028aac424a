"""Files that last only while the app runs: uploads, those of jobs, and downloads."""

import secrets
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_DOWNLOADS = 20
"""The newest are kept, so that one that breaks off can be taken up again."""


@contextmanager
def scratch_in(folder: Path) -> Iterator[None]:
    """It takes all temporary files. What a crash has left there, or beside the state, goes."""
    shutil.rmtree(scratch := folder / "scratch", ignore_errors=True)
    for half_written in folder.rglob(".bingo-*.tmp"):
        half_written.unlink()
    scratch.mkdir(exist_ok=True)
    tempfile.tempdir = str(scratch)
    try:
        yield
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _downloads() -> Path:
    return Path(tempfile.gettempdir(), "downloads")


def offer(content: bytes) -> str:
    """The secret by which `offered` finds it."""
    _downloads().mkdir(exist_ok=True)
    for old in sorted(_downloads().iterdir(), key=lambda it: it.stat().st_mtime)[:-_DOWNLOADS]:
        shutil.rmtree(old, ignore_errors=True)  # On Windows, one that is being sent stays.
    (folder := _downloads() / secrets.token_hex(16)).mkdir()
    (folder / "content").write_bytes(content)
    return folder.name


def offered(secret: str) -> Path | None:
    path = _downloads() / secret / "content"
    return path if secret.isalnum() and path.is_file() else None
