"""Who may use a file: its owner, group, permissions and, on Linux, access list."""

import errno
import os
import stat
import sys
from contextlib import suppress

_ACCESS_LIST = "system.posix_acl_access"


def open_private(path: str, flags: int) -> int:
    """An `opener` for a new file that only its owner may use."""
    return os.open(path, flags, 0o600)


def copy_access(source: str, target: str) -> None:
    """Only root may give a file away, and only a member of a group may give a file to it."""
    old = os.stat(source)
    mode = stat.S_IMODE(old.st_mode)
    if hasattr(os, "chown"):
        for owner, group in ((-1, old.st_gid), (old.st_uid, -1)):
            with suppress(OSError):
                os.chown(target, owner, group)
    if os.stat(target).st_gid != old.st_gid:  # Another group gets no more than everyone had.
        mode &= ~stat.S_IRWXG | (mode & stat.S_IRWXO) << 3
    _copy_attributes(source, target)
    os.chmod(target, mode)


def _copy_attributes(source: str, target: str) -> None:
    """With an access list, the mode's group bits bound its users and are not the group's rights.

    So a list that cannot be copied is an error. Other attributes are kept if they can be.
    """
    if sys.platform != "linux":
        return
    try:
        names = os.listxattr(source)
    except OSError as error:
        if error.errno != errno.ENOTSUP:
            raise
        return
    if _ACCESS_LIST in os.listxattr(target):  # It came from the folder.
        os.removexattr(target, _ACCESS_LIST)
    for name in names:
        try:
            os.setxattr(target, name, os.getxattr(source, name))
        except OSError:
            if name == _ACCESS_LIST:
                raise
