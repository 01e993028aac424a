"""The start of `bingo-fast` and `python -m bingo_fast`."""

# Not a relative import, since the app's workers run this file by its path.
from bingo_fast._cli import run as main

__all__ = ["main"]

if __name__ == "__main__":
    main()
