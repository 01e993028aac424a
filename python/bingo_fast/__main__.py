"""The start of `bingo-fast` and `python -m bingo_fast`."""

import sys


def main() -> None:
    try:
        from ._cli import run
    except KeyboardInterrupt:  # Loading Typer takes a moment.
        sys.exit(130)
    run()


if __name__ == "__main__":
    main()
