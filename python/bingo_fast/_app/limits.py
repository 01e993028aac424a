"""How much the app takes on. The command and Python take more."""

from .._base.disk import Limit

UPLOAD = Limit(20 * 2**20, "20 MiB in an upload")
LIST = Limit(2**20, "1 MiB in a list of words")
PRINTED = 20_000
"""Cards in a sheet, counted once for each game of a book."""
CALLED = 100_000
"""Cards in a set."""
PRIZES = 200
"""In a budget or a night."""
KEPT = 500
"""Sets, and as many nights."""
SECONDS = 60
"""For any one piece of work."""
WORKERS = 4
"""Pieces of work at a time."""
BROWSERS = 1000
"""That keep a state, where the app is served to others."""
