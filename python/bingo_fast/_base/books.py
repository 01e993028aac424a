"""The games of a book, each with its colour."""

from typing import NamedTuple

MOST_GAMES = 50

# Pale, so that black numbers stand out on them, also when they are printed as greys. Neighbours
# differ clearly, since those are the pages that players mix up.
_COLOURS = {
    "Blue": "#9ccbf5",
    "Orange": "#ffbf80",
    "Green": "#a5dfa0",
    "Yellow": "#fff07a",
    "Pink": "#ffc2e0",
    "Grey": "#d0d0d0",
    "Olive": "#cfd184",
    "Purple": "#cfb3f0",
    "Brown": "#d6b496",
    "Aqua": "#9cebe6",
    "Red": "#ff9e99",
    "White": "#ffffff",
}


class Game(NamedTuple):
    number: int
    colour_name: str
    colour: str

    @property
    def tint(self) -> str:
        """Half way to white, for the blank cells, which would take much ink."""
        return "#" + bytes((part + 255) // 2 for part in bytes.fromhex(self.colour[1:])).hex()

    @property
    def mark(self) -> str:
        """The name of the colour is there for books that are printed in black and white."""
        return f"Game {self.number} \xb7 {self.colour_name}"


def games_of(count: int) -> list[Game]:
    colours = [*_COLOURS.items()]
    return [Game(at + 1, *colours[at % len(colours)]) for at in range(count)]
