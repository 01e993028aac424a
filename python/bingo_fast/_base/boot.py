"""Makes Ctrl-C quiet while the command is loading.

Python imports the package, and NumPy with it, before any of the command's own code runs. So the
package imports this module first. A program that only imports the package is left as it is.
"""

import os
import re
import signal
import sys
from typing import NoReturn


def exit_at_once(number: int, _: object) -> NoReturn:
    """An exception would not do: some imports turn it into an ImportError, or drop it."""
    os._exit(128 + number)


def _is_the_command() -> bool:
    if sys.argv[:1] == ["-m"] and len(sys.orig_argv) > len(sys.argv):
        # Python is still looking for the module, whose name stands just before its arguments.
        module = sys.orig_argv[-len(sys.argv)]
        return bool(re.fullmatch(r"(-\w*m)?bingo_fast", module))
    return bool(sys.argv) and os.path.basename(sys.argv[0]) in ("bingo-fast", "bingo-fast.exe")


if _is_the_command() and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
    signal.signal(signal.SIGINT, exit_at_once)
