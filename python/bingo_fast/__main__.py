"""The start of `bingo-fast` and `python -m bingo_fast`."""

from ._cli import run as main

__all__ = ["main"]

if __name__ == "__main__":
    main()
