"""Card files: which reader or writer a file goes to."""

from .foreign.cards import read_cards
from .own.cards import write_cards

__all__ = ["read_cards", "write_cards"]
