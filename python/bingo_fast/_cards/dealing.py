"""Random cards of which no two always win together."""

from .. import _core
from .._base.variant import variant_of
from .._errors import warn


def dealt(count: int, seed: int, shapes: _core.Shapes) -> tuple[_core.Cards, int]:
    """The cards, and how many of the seed's were passed over."""
    if not variant_of(shapes.variant).is_ticket:
        return _core.Cards.distinct(count, seed, shapes)
    # No ticket can be passed over, since strips are whole. Only millions of them have copies.
    tickets = _core.Cards.random(count, seed, shapes.variant)
    duplicates, twins = tickets.copies(shapes)
    kinds = {"are duplicates": duplicates, "are twins, which always win together": twins}
    if found := [f"{copies:,} tickets {what}" for what, copies in kinds.items() if copies]:
        warn(f"{' and '.join(found)}; `audit` lists them, and another seed may have none")
    return tickets, 0
