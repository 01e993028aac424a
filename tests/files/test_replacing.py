"""Replacing a file that is open, and who may use one after it has been replaced."""

import os
import stat
import struct
import sys

import pytest

import bingo_fast as bf
from support import linux_only, posix_only

owners = posix_only("modes or groups")
access_lists = linux_only("access lists that we copy")


def test_a_file_that_another_program_has_open_is_never_damaged(write):
    first, held, cards = write("first", "a.json"), write("old", "b.csv"), bf.CardSet.random(2)
    with open(held) as viewer:
        if sys.platform == "win32":
            with pytest.raises(PermissionError, match=r"open in another program.*b\.csv"):
                cards.write([first, held])
            assert (first.read_text("utf-8"), held.read_text("utf-8")) == ("first", "old")
        else:
            cards.write([first, held])
            assert bf.CardSet.read(first) == bf.CardSet.read(held) == cards
        assert viewer.read() == "old"
    assert sorted(os.listdir(held.parent)) == ["a.json", "b.csv"]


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


@owners
def test_the_owner_group_and_permissions_stay(shared):
    before, cards = access(shared), bf.CardSet.random(2)
    cards.write(shared)
    assert (access(shared), bf.CardSet.read(shared)) == (before, cards)


@owners
def test_a_group_that_cannot_stay_passes_its_rights_to_no_other(shared, monkeypatch):
    def chown(*_):
        raise PermissionError(1, "Operation not permitted")

    monkeypatch.setattr(os, "chown", chown)
    bf.CardSet.random(2).write(shared)
    assert access(shared)[2] == 0o644


# As `setfacl -m u:1234:rw` leaves a file of mode 0600: owner, that user, group, mask, others.
ENTRIES = [(0x01, 6, -1), (0x02, 6, 1234), (0x04, 0, -1), (0x10, 6, -1), (0x20, 0, -1)]
ONE_USER = struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in ENTRIES)
LIST = "system.posix_acl_access"


def give(path, name):
    try:
        os.setxattr(path, name, ONE_USER)
    except OSError:
        pytest.skip("needs a disk with access lists")


@access_lists
def test_an_access_list_stays(write):
    give(path := write("old", "cards.csv"), LIST)
    bf.CardSet.random(2).write(path)
    assert (os.getxattr(path, LIST), access(path)[2]) == (ONE_USER, 0o660)


@access_lists
def test_a_file_does_not_gain_its_folders_list(write):
    (path := write("old", "cards.csv")).chmod(0o640)
    give(path.parent, "system.posix_acl_default")
    bf.CardSet.random(2).write(path)
    assert (LIST in os.listxattr(path), access(path)[2]) == (False, 0o640)


@access_lists
def test_a_list_that_cannot_be_copied_leaves_the_file(write, monkeypatch):
    def refuse(*_):
        raise PermissionError(1, "Operation not permitted")

    give(path := write("old", "cards.csv"), LIST)
    monkeypatch.setattr(os, "setxattr", refuse)
    with pytest.raises(PermissionError, match=r"cards\.csv"):
        bf.CardSet.random(2).write(path)
    assert (path.read_text("utf-8"), os.listdir(path.parent)) == ("old", ["cards.csv"])
