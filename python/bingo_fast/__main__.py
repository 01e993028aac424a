"""`python -m bingo_fast` is the `bingo-fast` command."""

from ._cli import main

if __name__ == "__main__":
    main()
