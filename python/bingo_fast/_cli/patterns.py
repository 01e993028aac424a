"""The command that draws patterns."""

import bingo_fast as bf

from .. import _core
from .._base.variant import variant_of
from .._cards.pattern import shapes_of
from . import options
from .options import Format
from .output import report


def patterns(variant: options.Variant = None, form: options.Form = Format.TABLE) -> None:
    """Draw the patterns that have names."""
    kind = variant_of(variant).name
    named = {name: bf.Pattern.named(name, variant=kind) for name in _core.Shapes.names(kind)}
    data = [{"name": name, "shapes": list(pattern.shapes)} for name, pattern in named.items()]
    usual = {name: shapes_of(pattern).name for name, pattern in named.items()}
    drawings = (str(named[n]) if usual[n] == n else f"{n}: the same as {usual[n]}" for n in named)
    report(form, "\n\n".join(drawings), data, data)
