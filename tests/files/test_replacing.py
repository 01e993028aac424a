"""Who may use a file after it has been replaced."""

import os
import stat

import pytest

import bingo_fast as bf
from support import posix_only

pytestmark = posix_only


def access(path):
    status = path.stat()
    return status.st_uid, status.st_gid, stat.S_IMODE(status.st_mode)


@pytest.fixture
def shared(write):
    """A file of another group than new files get and, for root, of another owner."""
    path, is_root = write("old", "cards.csv"), os.getuid() == 0
    groups = set([4321] if is_root else os.getgroups()) - {path.stat().st_gid}
    if not groups:
        pytest.skip("needs a second group")
    os.chown(path, 1234 if is_root else -1, groups.pop())
    path.chmod(0o664)
    return path


def test_the_owner_group_and_permissions_stay(shared):
    before, cards = access(shared), bf.CardSet.random(2)
    cards.write(shared)
    assert (access(shared), bf.CardSet.read(shared)) == (before, cards)


def test_a_group_that_cannot_stay_passes_its_rights_to_no_other(shared, monkeypatch):
    def chown(*_):
        raise PermissionError(1, "Operation not permitted")

    monkeypatch.setattr(os, "chown", chown)
    bf.CardSet.random(2).write(shared)
    assert access(shared)[2] == 0o644
